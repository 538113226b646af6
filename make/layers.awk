# Reads layers.txt and then the sources, and prints each #include of a folder that stands above.
function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

function complain(message) {
    print FILENAME ":" FNR ": " message
    failed = 1
}

FILENAME == ARGV[1] {
    if (!/^#/)
        depth[$1] = FNR
    next
}

FNR == 1 {
    own = folder_of(substr(FILENAME, index(FILENAME, "/") + 1))
    if (!(own in depth))
        complain(own "/ is not in " ARGV[1])
}

/^#include "/ && (own in depth) {
    split($0, parts, "\"")
    other = folder_of(parts[2])
    if ((other in depth) && depth[other] < depth[own])
        complain(own "/ may not include " other "/, which stands above it")
}

END {
    exit failed
}
