#include "preprocessor/record.h"

bool pass_skipped(const RecordedPass *pass, size_t offset)
{
    const SkippedRange *ranges = (const SkippedRange *)(void *)pass->skipped->data;
    guint low = 0, high = pass->skipped->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (ranges[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && offset < ranges[low - 1].end;
}

Lexer pass_directive(const RecordedPass *pass, guint offset)
{
    Lexer lexer = lexer_start(pass->text, pass->length);
    lexer.at = pass->text + MIN(offset + 1, pass->length);
    return lexer;
}
