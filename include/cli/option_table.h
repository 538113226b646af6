/* Every option, in the order of --help. A row is all that an option needs to be taken on the
 * command line and in the project file, checked, described and completed. cli/options.h explains
 * the columns, and includes this file with its own meaning for OPTION. */

/* clang-format off */

/*     id, name, type, value, group, commands,
 *         help, and any other fields */

OPTION(HEADERS, "--headers", TYPE_HEADERS, "'A;B'", GROUP_INPUT, COMMANDS_THAT_PARSE,
       "headers, as a CMake list", .arity = MANY_FROM_ONE_LAYER, .is_cmake_list = true)
OPTION(EXCLUDE, "--exclude", TYPE_TEXT, "GLOB", GROUP_INPUT, COMMANDS_THAT_COMPILE,
       "leave out the headers whose path from the root matches", .arity = MANY)
OPTION(INCLUDE_DIRECTORIES, "--include-directories", TYPE_FOLDER, "'X;Y'", GROUP_INPUT,
       COMMANDS_THAT_PARSE,
       "include folders, as a CMake list; they must exist", .arity = MANY, .is_cmake_list = true)
OPTION(INCLUDE_FOLDER, "-I", TYPE_FOLDER, "DIR", GROUP_INPUT, COMMANDS_THAT_COMPILE,
       "add an include folder", .arity = MANY)
OPTION(SYSTEM_FOLDER, "--isystem", TYPE_FOLDER, "DIR", GROUP_INPUT, COMMANDS_THAT_COMPILE,
       "add a system include folder", .alias = "-isystem", .arity = MANY)
OPTION(INCLUDE, "--include", TYPE_FORCED_INCLUDE, "FILE", GROUP_INPUT, COMMANDS_THAT_COMPILE,
       "include this before each header", .alias = "-include", .arity = MANY)
OPTION(DEFINE, "--define", TYPE_TEXT, "NAME[=VALUE]", GROUP_INPUT, COMMANDS_THAT_COMPILE,
       "define a macro", .alias = "-D", .arity = MANY)
OPTION(UNDEFINE, "--undefine", TYPE_TEXT, "NAME", GROUP_INPUT, COMMANDS_THAT_PARSE,
       "undefine a macro", .alias = "-U", .arity = MANY)
OPTION(STD, "--std", TYPE_TEXT, "STANDARD", GROUP_INPUT, COMMANDS_THAT_COMPILE,
       "the C++ standard; default: c++17", .alias = "-std")
OPTION(CLANG_FLAGS, "--clang-flags", TYPE_TEXT, "FLAG", GROUP_INPUT, COMMANDS_THAT_PARSE,
       "pass one word to libclang, as if it followed --", .arity = MANY)
OPTION(COMPILE_COMMANDS, "--compile-commands", TYPE_INPUT, "PATH", GROUP_INPUT,
       COMMANDS_THAT_COMPILE,
       "take flags from compile_commands.json, or the folder that holds it", .alias = "-p")
OPTION(OBJECT, "--object", TYPE_INPUT, "FILE", GROUP_INPUT, COMMANDS_THAT_PARSE,
       "with -p: use the flags that most of these objects are built with", .arity = MANY)
OPTION(QUERY_COMPILER, "--query-compiler", TYPE_FLAG, NULL, GROUP_INPUT, COMMANDS_THAT_PARSE,
       "with -p: ask the compiler for its defaults, even if it is not on PATH")

OPTION(BASE, "--base", TYPE_TEXT, "CLASS", GROUP_RECORD, COMMANDS_THAT_COMPILE,
       "ops are the classes publicly derived from this one", .arity = MANY)
OPTION(OP, "--op", TYPE_TEXT, "PATTERN", GROUP_RECORD, COMMANDS_THAT_COMPILE,
       "ops are the classes, structs and functions that match; * is a wildcard", .arity = MANY)
OPTION(BUILDER, "--builder", TYPE_TEXT, "NAME", GROUP_RECORD, COMMANDS_THAT_COMPILE,
       "an op's methods of this name are ways to build it; with members", .arity = MANY)
OPTION(MEMBERS, "--members", TYPE_FLAG, NULL, GROUP_RECORD, COMMANDS_THAT_PARSE,
       "also record methods, fields, and the classes that ops are built from")
OPTION(CLASS, "--class", TYPE_TEXT, "NAME", GROUP_RECORD, COMMANDS_THAT_PARSE,
       "record this class too, with members; * is a wildcard", .arity = MANY)
OPTION(API, "--api", TYPE_TEXT, "NAMESPACE", GROUP_RECORD, COMMANDS_THAT_COMPILE,
       "record all that the headers declare there, with members", .arity = MANY)
OPTION(TEMPLATE, "--template", TYPE_TEXT, "NAME", GROUP_RECORD, COMMANDS_THAT_PARSE,
       "record this instance of a function or member template, with members", .arity = MANY)
OPTION(INSTANTIATE, "--instantiate", TYPE_FLAG, NULL, GROUP_RECORD, COMMANDS_THAT_PARSE,
       "as --members, but compile templates' members, and skip those that fail")
OPTION(ALL_COMMENTS, "--all-comments", TYPE_FLAG, NULL, GROUP_RECORD, COMMANDS_THAT_PARSE,
       "take plain // and /* */ comments as docs too")
OPTION(EXCEPTIONS, "--exceptions", TYPE_INPUT, "FILE", GROUP_RECORD, COMMANDS_THAT_PARSE,
       "classes and functions that are never ops; default: PopART's")
OPTION(NO_EXCEPTIONS, "--no-exceptions", TYPE_FLAG, NULL, GROUP_RECORD, COMMANDS_THAT_PARSE,
       "use no such list")
OPTION(ARG_NAME, "--arg-name", TYPE_TEXT, "TYPE=NAME", GROUP_RECORD, COMMANDS_THAT_PARSE,
       "give arguments of this type this arg_name, as Python callers see it", .arity = MANY)
OPTION(ROOT, "--root", TYPE_FOLDER, "DIR", GROUP_RECORD, COMMANDS_WITH_DOCUMENTS,
       "where paths start; default: the project file's folder, or this one")
OPTION(OPS_DIR, "--ops-dir", TYPE_FOLDER, "DIR", GROUP_RECORD, COMMANDS_THAT_PARSE,
       "the key 'namespaces' starts at it; default: the nearest op or ops folder")
OPTION(MAX_DEPTH, "--max-depth", TYPE_NUMBER, "N", GROUP_RECORD, COMMANDS_THAT_PARSE,
       "levels of namespaces and classes to descend; default: all")

OPTION(JOBS, "--jobs", TYPE_NUMBER, "N", GROUP_RUN, COMMANDS_THAT_COMPILE,
       "worker threads; default: the available cores, at most 16",
       .alias = "-j", .most = 1024 /* libuv's limit */)
OPTION(NO_SHARE, "--no-share", TYPE_FLAG, NULL, GROUP_RUN, COMMANDS_THAT_PARSE,
       "parse every header alone, with nothing precompiled")
OPTION(CACHE_DIR, "--cache-dir", TYPE_FOLDER, "DIR", GROUP_RUN, COMMANDS_THAT_PARSE,
       "keep results between runs", .variable = "OPEXTRACT_CACHE_DIR")
OPTION(STRICT, "--strict", TYPE_FLAG, NULL, GROUP_RUN, COMMANDS_THAT_PARSE,
       "fail on any error in any included file")
OPTION(KEEP_GOING, "--keep-going", TYPE_FLAG, NULL, GROUP_RUN, COMMANDS_THAT_PARSE,
       "write the headers that parsed, mark the others, and exit 1")
OPTION(ALLOW_EMPTY, "--allow-empty", TYPE_FLAG, NULL, GROUP_RUN, COMMANDS_THAT_PARSE,
       "finding no ops, or no match for an option, is not an error")
OPTION(TIMEOUT, "--timeout", TYPE_SECONDS, "SECONDS", GROUP_RUN, COMMANDS_THAT_COMPILE,
       "the limit for one header", .preset = "120")
OPTION(MAX_MEMORY, "--max-memory", TYPE_NUMBER, "MIB", GROUP_RUN, COMMANDS_THAT_COMPILE,
       "the limit for the run; default: 1024 a job, at least 4096")
OPTION(STATS, "--stats", TYPE_FLAG, NULL, GROUP_RUN, COMMANDS_THAT_PARSE,
       "print cache hits, misses and the time of each phase")

OPTION(OUT, "--out", TYPE_OUTPUT, "FILE", GROUP_OUTPUT,
       COMMANDS_WITH_DOCUMENTS & ~COMMAND_GENERATE,
       "write here, and only on change; default: standard output", .alias = "-o")
OPTION(MINIMAL, "--minimal", TYPE_FLAG, NULL, GROUP_OUTPUT, COMMAND_EXTRACT | COMMAND_MERGE,
       "write only the keys of PopART's gen_op_metadata.py")
OPTION(RELATIVE_PATHS, "--relative-paths", TYPE_FLAG, NULL, GROUP_OUTPUT,
       COMMAND_EXTRACT | COMMAND_MERGE | COMMAND_GENERATE,
       "name each header by its path from the root")
OPTION(DEPFILE, "--depfile", TYPE_OUTPUT, "FILE", GROUP_OUTPUT, COMMANDS_WITH_DEPFILE,
       "list what the result depends on, for a build tool")
OPTION(DEPFILE_TARGET, "--depfile-target", TYPE_TEXT, "NAME", GROUP_OUTPUT, COMMANDS_WITH_DEPFILE,
       "the depfile's target; default: the --out file")
OPTION(DEPFILE_SYNTAX, "--depfile-syntax", TYPE_CHOICE, "make|ninja", GROUP_OUTPUT,
       COMMANDS_WITH_DEPFILE,
       "ninja suits CMake and Meson too", .preset = "make")

OPTION(TAKES, "--takes", TYPE_TEXT, "TYPE,...", GROUP_OWN, COMMAND_SHOW,
       "only the ops that can be built from all these types at once", .arity = MANY)
OPTION(METHOD, "--method", TYPE_TEXT, "PATTERN", GROUP_OWN, COMMAND_SHOW,
       "only the ops that have such a method; --takes then applies to it")
OPTION(DERIVED_FROM, "--derived-from", TYPE_TEXT, "CLASS", GROUP_OWN, COMMAND_SHOW,
       "only the ops that have this public base", .arity = MANY)
OPTION(NAMES, "--names", TYPE_FLAG, NULL, GROUP_OWN, COMMAND_SHOW,
       "print only the names, one a line")

OPTION(AUDIT_FORMAT, "--format", TYPE_CHOICE, "text|json|csv|html|sarif", GROUP_OWN, COMMAND_AUDIT,
       "the report's format", .preset = "text")
OPTION(TITLE, "--title", TYPE_TEXT, "NAME", GROUP_OWN, COMMAND_AUDIT,
       "html: the library's name; default: the ops' outermost namespace")
OPTION(DISABLE, "--disable", TYPE_TEXT, "RULE,...", GROUP_OWN, COMMAND_AUDIT | COMMAND_DIFF,
       "turn these rules off", .arity = MANY)
OPTION(FAIL_ON, "--fail-on", TYPE_TEXT, "RULE,...", GROUP_OWN, COMMAND_AUDIT | COMMAND_DIFF,
       "make these errors; 'warning' or 'note' takes all from there up", .arity = MANY)

OPTION(AGAINST, "--against", TYPE_TEXT, "OLD", GROUP_OWN, COMMAND_DIFF,
       "compare the headers with this git revision, or this document")
OPTION(DIFF_FORMAT, "--format", TYPE_CHOICE, "text|json|markdown|sarif", GROUP_OWN, COMMAND_DIFF,
       "the report's format", .preset = "text")
OPTION(ACCEPT, "--accept", TYPE_INPUT, "FILE", GROUP_OWN, COMMAND_DIFF,
       "the breaks that are accepted; a file that doesn't exist is empty")
OPTION(UPDATE_ACCEPTED, "--update-accepted", TYPE_FLAG, NULL, GROUP_OWN, COMMAND_DIFF,
       "add the new breaks to that file, and drop its stale entries")
OPTION(REASON, "--reason", TYPE_TEXT, "TEXT", GROUP_OWN, COMMAND_DIFF,
       "the reason to write for the new entries", .is_not_a_key = true)
OPTION(NO_PYTHON_DEFAULTS, "--no-python-defaults", TYPE_FLAG, NULL, GROUP_OWN, COMMAND_DIFF,
       "the bindings drop defaults, as PopART's do")
OPTION(NO_PYTHON, "--no-python", TYPE_FLAG, NULL, GROUP_OWN, COMMAND_DIFF,
       "there are no bindings: judge for C++ callers only")

OPTION(LINT_REGISTRY, "--registry", TYPE_INPUT, "FILE", GROUP_OWN, COMMAND_LINT,
       "the registry; one that doesn't exist is empty")
OPTION(UPDATE, "--update", TYPE_FLAG, NULL, GROUP_OWN, COMMAND_LINT,
       "write the registry; without this, nothing is changed")
OPTION(RENAME, "--rename", TYPE_TEXT, "OLD=NEW", GROUP_OWN, COMMAND_LINT,
       "NEW keeps OLD's id; OLD= retires it; a::*=b::* moves a namespace", .arity = MANY)
OPTION(LINT_FORMAT, "--format", TYPE_CHOICE, "text|lintrunner|sarif", GROUP_OWN, COMMAND_LINT,
       "the findings' format", .preset = "text")

OPTION(GENERATOR, "--generator", TYPE_CHOICE, "pybind11|pyi|cpp|markdown", GROUP_OWN,
       COMMAND_GENERATE,
       "the generator to use if none follows 'generate'")
OPTION(OUT_DIR, "--out-dir", TYPE_FOLDER, "DIR", GROUP_OWN, COMMAND_GENERATE,
       "write here; each file only on change")
OPTION(MODULE, "--module", TYPE_TEXT, "NAME", GROUP_OWN, COMMAND_GENERATE,
       "pybind11: define this module; pyi, markdown: the module's name")
OPTION(FUNCTION, "--function", TYPE_TEXT, "NAME", GROUP_OWN, COMMAND_GENERATE,
       "pybind11: the function that binds all; default: bind_ops")
OPTION(UNITS, "--units", TYPE_NUMBER, "N", GROUP_OWN, COMMAND_GENERATE,
       "pybind11: write N sources besides bindings.cpp; default: one a header", .most = 1024)
OPTION(PYTHON_NAMESPACE, "--python-namespace", TYPE_TEXT, "NS", GROUP_OWN, COMMANDS_FOR_PYTHON,
       "the namespace that the Python module stands for", .is_for_all_sections = true)
OPTION(HOLDER, "--holder", TYPE_TEXT, "TEMPLATE", GROUP_OWN, COMMANDS_FOR_PYTHON,
       "a shared pointer besides std's and Boost's", .arity = MANY, .is_for_all_sections = true)
OPTION(PYTHON_EXCLUDE, "--python-exclude", TYPE_TEXT, "GLOB", GROUP_OWN, COMMANDS_FOR_PYTHON,
       "leave the classes and members that match out of the Python module",
       .arity = MANY, .is_for_all_sections = true)
OPTION(PYTHON_RULES, "--python-rules", TYPE_RULE, "RULE", GROUP_OWN, COMMANDS_FOR_PYTHON,
       "say what a declaration can't, as in '{match: net::f, out: [low]}'",
       .arity = MANY, .is_for_all_sections = true)
OPTION(LIBRARY, "--library", TYPE_INPUT, "FILE", GROUP_OWN, COMMAND_GENERATE,
       "pybind11, pyi, markdown: leave out what is only declared, and no such library defines", .arity = MANY)
OPTION(TABLE_REGISTRY, "--registry", TYPE_INPUT, "FILE", GROUP_OWN, COMMAND_GENERATE,
       "cpp: take the enum's values from this registry")
OPTION(NAMESPACE, "--namespace", TYPE_TEXT, "NAME", GROUP_OWN, COMMAND_GENERATE,
       "cpp: the table's namespace; default: op_table")
OPTION(EVERY_HEADER, "--every-header", TYPE_FLAG, NULL, GROUP_OWN, COMMAND_GENERATE,
       "write a file even for a header that has no ops")

OPTION(CONFIG, "--config", TYPE_INPUT, "FILE", GROUP_GENERAL, COMMANDS_WITH_DOCUMENTS,
       "the project file; default: opextract.yaml, here or above", .is_not_a_key = true)
OPTION(NO_CONFIG, "--no-config", TYPE_FLAG, NULL, GROUP_GENERAL, COMMANDS_WITH_DOCUMENTS,
       "read no project file", .is_not_a_key = true)
OPTION(QUIET, "--quiet", TYPE_FLAG, NULL, GROUP_GENERAL, ALL_COMMANDS,
       "print errors only", .alias = "-q")
OPTION(VERBOSE, "--verbose", TYPE_FLAG, NULL, GROUP_GENERAL, ALL_COMMANDS,
       "explain what is done, and why", .alias = "-v")
OPTION(COLOR, "--color", TYPE_CHOICE, "auto|always|never", GROUP_GENERAL, ALL_COMMANDS,
       "when to colour messages; auto honours NO_COLOR", .preset = "auto")
OPTION(HELP, "--help", TYPE_FLAG, NULL, GROUP_GENERAL, ALL_COMMANDS,
       "show this help", .alias = "-h", .is_not_a_key = true)
OPTION(VERSION, "--version", TYPE_FLAG, NULL, GROUP_GENERAL, ALL_COMMANDS,
       "show the versions of opextract and libclang", .is_not_a_key = true)
