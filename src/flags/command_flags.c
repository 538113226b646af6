#include "flags/command_flags.h"

#include <string.h>

#include "support/arrays.h"
#include "support/paths.h"

typedef enum {
    VALUE_TEXT,
    VALUE_PATH,
    VALUE_SEARCHED_FOLDER, /* may start at the sysroot */
    VALUE_FORCED_INCLUDE,
} ValueKind;

/* Where a flag goes. One that goes nowhere can't change a declaration. */
typedef enum {
    TO_NOWHERE = 0,
    TO_PREPROCESSOR = 1 << 0,
    TO_DIALECT = 1 << 1,
    TO_TOOLCHAIN = 1 << 2,
    TO_WARNINGS = 1 << 3,
    TO_IGNORED = 1 << 4,
} Destinations;

/* A flag whose value is joined to it, or is the next word. */
typedef struct {
    const char *name;
    ValueKind value;
    Destinations to;
    const char *passed_as; /* NULL if under its own name */
} ValueFlag;

/* The first name that starts a word wins. */
static const ValueFlag value_flags[] = {
    {"-I", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, NULL},
    {"-D", VALUE_TEXT, TO_PREPROCESSOR, NULL},
    {"-U", VALUE_TEXT, TO_PREPROCESSOR, NULL},
    {"-isystem-after", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, "-idirafter"},
    {"-isystem", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, NULL},
    {"-cxx-isystem", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, NULL},
    {"-iquote", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, NULL},
    {"-idirafter", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, NULL},
    {"-iprefix", VALUE_PATH, TO_PREPROCESSOR, NULL},
    {"-iwithprefixbefore", VALUE_TEXT, TO_PREPROCESSOR, NULL},
    {"-iwithprefix", VALUE_TEXT, TO_PREPROCESSOR, NULL},
    {"-iwithsysroot", VALUE_TEXT, TO_PREPROCESSOR, NULL},
    {"-ivfsoverlay", VALUE_PATH, TO_PREPROCESSOR, NULL},
    {"-include-pch", VALUE_PATH, TO_NOWHERE, NULL}, /* the -include beside it has the text */
    {"-include", VALUE_FORCED_INCLUDE, TO_PREPROCESSOR, NULL},
    {"-imacros", VALUE_FORCED_INCLUDE, TO_PREPROCESSOR, NULL},
    {"--include-directory-after", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, "-idirafter"},
    {"--include-directory", VALUE_SEARCHED_FOLDER, TO_PREPROCESSOR, "-I"},
    {"--include", VALUE_FORCED_INCLUDE, TO_PREPROCESSOR, "-include"},
    {"--imacros", VALUE_FORCED_INCLUDE, TO_PREPROCESSOR, "-imacros"},
    {"--define-macro", VALUE_TEXT, TO_PREPROCESSOR, "-D"},
    {"--undefine-macro", VALUE_TEXT, TO_PREPROCESSOR, "-U"},
    {"--sysroot", VALUE_PATH, TO_PREPROCESSOR | TO_TOOLCHAIN, NULL},
    {"-isysroot", VALUE_PATH, TO_PREPROCESSOR | TO_TOOLCHAIN, NULL},
    {"--gcc-toolchain", VALUE_PATH, TO_DIALECT | TO_TOOLCHAIN, "--gcc-toolchain="},
    {"--gcc-install-dir", VALUE_PATH, TO_DIALECT | TO_TOOLCHAIN, "--gcc-install-dir="},
    {"-B", VALUE_PATH, TO_TOOLCHAIN, NULL},
    {"-fconstexpr-ops-limit=", VALUE_TEXT, TO_DIALECT, "-fconstexpr-steps="},
    {"--std", VALUE_TEXT, TO_DIALECT, "-std="},
    {"-std:", VALUE_TEXT, TO_DIALECT, "-std="},
    /* These follow -Xclang. -Wp reaches the same program, and takes one word. */
    {"-target-feature", VALUE_TEXT, TO_DIALECT, "-Wp,-target-feature,"},
    {"-target-cpu", VALUE_TEXT, TO_DIALECT, "-Wp,-target-cpu,"},
    {"-target-abi", VALUE_TEXT, TO_DIALECT, "-Wp,-target-abi,"},
    {"-target", VALUE_TEXT, TO_DIALECT | TO_TOOLCHAIN, "--target="},
    {"--target", VALUE_TEXT, TO_DIALECT | TO_TOOLCHAIN, "--target="},
};

/* These go nowhere, and neither does the next word, which could pass for a flag. */
static const char harmless_pairs[] =
    "^(-o|-x|-z|-MF|-MT|-MQ|-MJ|-Xlinker|-Xassembler|-mllvm|-meabi|-mthread-model|--param"
    "|-dumpbase|-dumpdir|--serialize-diagnostics|-fdebug-compilation-dir)$";

/* Warnings, outputs, debugging, code generation and linking. The list need not be whole: any other
 * -f or -m flag is passed on if libclang knows it. */
static const char harmless[] =
    "^(-[cwvHSs]|-[WRMgLlox].*|-pipe|-pg|-pedantic.*|-save-temps.*|-Qunused-arguments|--coverage"
    "|--param=.*|--driver-mode=.*|-no-canonical-prefixes|-(no-)?pie|-shared.*|-static.*|-rdynamic"
    "|-nostdlib|-nostartfiles|-nodefaultlibs|-(rtlib|unwindlib)=.*|-emit-pch|-nologo|@.*\\.modmap"
    "|-m(no-)?(tune=.*|tls-dialect=.*|fpmath=.*|omit-leaf-frame-pointer|thumb-interwork)"
    "|-f(no-)?(diagnostics-|color-diagnostics|ansi-escape|message-length|max-errors|error-limit"
    "|template-backtrace|concepts-diagnostics|syntax-only|time-|save-optimization|opt-info|dump-"
    "|proc-stat|crash-diagnostics|profile-|test-coverage|coverage-|debug-|var-tracking|pch-"
    "|.*-prefix-map|.*(ignore|black)list|lto|fat-lto|use-l|embed-|plugin|pass-plugin|xray|deps-"
    "|module-mapper|modules-ts|visibility|function-sections|data-sections|omit-frame-pointer"
    "|strict-aliasing|semantic-interposition|plt|gnu-unique|lifetime-dse|conserve-stack|tree-|ipa-"
    "|devirtualize|inline-|unroll-|align-|loop-|graphite|stack-usage|canonical-system"
    "|constexpr-(loop|cache)).*)$";

static const struct {
    const char *pattern;
    Destinations to;
} plain_flags[] = {
    /* Sources often differ in the first kind, which would keep their headers from sharing. */
    {"^-Wno-(error=)?(unused|unknown|sign|shadow|missing-field|deprecated-decl)", TO_NOWHERE},
    {"^-Wno-", TO_WARNINGS},
    {harmless, TO_NOWHERE},
    {"^-std=(c|gnu)\\d|^-std=iso", TO_NOWHERE},      /* a standard of C */
    {"^-f(implicit-|prebuilt-)?module", TO_IGNORED}, /* built by another compiler */
    {"^--?specs=", TO_TOOLCHAIN},
    {"^(-m|-stdlib=|-nostdinc|-nostdlibinc|-fgnuc-version=)", TO_DIALECT | TO_TOOLCHAIN},
    {"^-f(no-)?sanitize=.*(address|thread|all)", TO_DIALECT | TO_TOOLCHAIN},
    {"^(-f|-O|-std=|-pthread$|-ansi$|-undef$|-trigraphs$)", TO_DIALECT},
    {"^[-@]", TO_IGNORED},
};

/* A database repeats the same few flags, so each pattern is compiled once. */
static bool matches(const char *pattern, const char *word)
{
    static GHashTable *compiled;
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (char *)pattern, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    return g_regex_match(g_hash_table_lookup(compiled, pattern), word, 0, NULL);
}

static Destinations destinations_of(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(plain_flags); i++)
        if (matches(plain_flags[i].pattern, word))
            return plain_flags[i].to;
    return TO_NOWHERE; /* the source */
}

/* If the word at `*at` is a flag with a value, moves `*at` to the value's word. */
static const ValueFlag *take_value_flag(const GPtrArray *words, guint *at, const char **value)
{
    const char *word = words->pdata[*at];
    for (const ValueFlag *flag = value_flags; flag < value_flags + G_N_ELEMENTS(value_flags);
         flag++) {
        if (!g_str_has_prefix(word, flag->name))
            continue;
        const char *rest = word + strlen(flag->name);
        bool is_long = word[1] == '-';
        if (*rest ? is_long && *rest != '=' : *at + 1 == words->len)
            continue;
        *value = *rest ? rest + is_long : words->pdata[++*at];
        return flag;
    }
    return NULL;
}

char *forced_include_path(const char *name, const char *folder)
{
    g_autofree char *path = path_in(folder, name);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : g_strdup(name);
}

/* What follows the "=" or "$SYSROOT" that stands for the sysroot, or NULL. */
static const char *below_sysroot(const ValueFlag *flag, const char *value)
{
    if (flag->value != VALUE_SEARCHED_FOLDER)
        return NULL;
    if (g_str_has_prefix(value, "$SYSROOT"))
        return value + strlen("$SYSROOT");
    return *value == '=' ? value + 1 : NULL;
}

static char *locate(const ValueFlag *flag, const char *value, const char *folder)
{
    if (flag->value == VALUE_FORCED_INCLUDE)
        return forced_include_path(value, folder);
    return flag->value == VALUE_TEXT || !*value ? g_strdup(value) : path_in(folder, value);
}

static void add_value_flag(GPtrArray *flags, const ValueFlag *flag, const char *value)
{
    const char *name = flag->passed_as ? flag->passed_as : flag->name;
    if (flag->to & TO_DIALECT || flag->to == TO_TOOLCHAIN) {
        g_ptr_array_add(flags, g_strconcat(name, value, NULL));
    } else {
        strings_add(flags, name);
        strings_add(flags, value);
    }
}

static void send(CommandFlags *flags, Destinations to, const GPtrArray *words)
{
    FOR_EACH (const char, word, words) {
        if (to & TO_PREPROCESSOR)
            strings_add(flags->preprocessor, word);
        if (to & TO_DIALECT)
            strings_add(flags->dialect, word);
        if (to & TO_TOOLCHAIN)
            strings_add(flags->toolchain, word);
        if (to & TO_WARNINGS)
            strings_add(flags->warnings, word);
        if (to & TO_IGNORED)
            strings_add(flags->ignored, word);
    }
}

/* Returns the index of the first word after the compiler's. */
static guint take_compiler(const GPtrArray *words, GPtrArray *compiler)
{
    static const char launcher[] = "(^|/)(s?ccache|buildcache|distcc|icecc|gomacc|env)$|^\\w+=";
    guint at = 0;
    while (at < words->len && matches(launcher, words->pdata[at]))
        at++;
    if (at < words->len && !matches("^[-@]", words->pdata[at]))
        strings_add(compiler, words->pdata[at++]);
    if (at < words->len && matches("^(cc|c\\+\\+)$", words->pdata[at])) /* as in "zig c++" */
        strings_add(compiler, words->pdata[at++]);
    return at;
}

/* The words from `at` on, out of the wrappers that hand them to a part of the compiler. With
 * `has_slashes`, as for Microsoft's compiler, "/DNAME" is "-DNAME". */
static GPtrArray *unwrap(const GPtrArray *words, guint at, bool has_slashes)
{
    GPtrArray *plain = strings_new();
    for (; at < words->len; at++) {
        const char *word = words->pdata[at];
        if (g_str_has_prefix(word, "-Wp,")) {
            g_auto(GStrv) parts = g_strsplit(word + strlen("-Wp,"), ",", -1);
            for (char **part = parts; *part; part++)
                strings_add(plain, *part);
        } else if (has_slashes && *word == '/' && !g_file_test(word, G_FILE_TEST_EXISTS)) {
            g_ptr_array_add(plain, g_strconcat("-", word + 1, NULL));
        } else if (!g_str_equal(word, "-Xclang") && !g_str_equal(word, "-Xpreprocessor")) {
            strings_add(plain, word);
        }
    }
    return plain;
}

/* For headers, -isysroot wins over --sysroot. */
static char *find_sysroot(const GPtrArray *words, const char *folder)
{
    const char *general = NULL, *for_headers = NULL, *value = NULL;
    for (guint i = 0; i < words->len; i++) {
        const ValueFlag *flag = take_value_flag(words, &i, &value);
        if (flag && g_str_equal(flag->name, "--sysroot"))
            general = value;
        else if (flag && g_str_equal(flag->name, "-isysroot"))
            for_headers = value;
    }
    const char *sysroot = for_headers ? for_headers : general;
    return sysroot ? path_in(folder, sysroot) : g_strdup("");
}

/* Whether only a header's precompiled form is on the search path, and the database didn't show its
 * source. `preprocessor` holds the flags so far. */
static bool is_only_precompiled(const char *name, const char *folder, const GPtrArray *preprocessor)
{
    bool is_precompiled = false;
    for (guint i = 0; i <= preprocessor->len; i += 2) {
        g_autofree char *text = path_in(i ? preprocessor->pdata[i - 1] : folder, name);
        g_autofree char *for_gcc = g_strconcat(text, ".gch", NULL);
        g_autofree char *for_clang = g_strconcat(text, ".pch", NULL);
        if (g_file_test(text, G_FILE_TEST_EXISTS))
            return false;
        is_precompiled |=
            g_file_test(for_gcc, G_FILE_TEST_EXISTS) || g_file_test(for_clang, G_FILE_TEST_EXISTS);
    }
    return is_precompiled;
}

CommandFlags command_flags_sort(const GPtrArray *words, const char *folder)
{
    CommandFlags flags = {strings_new(), strings_new(), strings_new(),
                          strings_new(), strings_new(), strings_new()};
    guint first_flag = take_compiler(words, flags.compiler);
    bool has_slashes =
        (flags.compiler->len && matches("(^|[-/])cl(-\\d+|\\.exe)?$", flags.compiler->pdata[0])) ||
        strings_contain(words, "--driver-mode=cl");
    g_autoptr(GPtrArray) plain = unwrap(words, first_flag, has_slashes);
    g_autofree char *sysroot = find_sysroot(plain, folder);

    for (guint i = 0; i < plain->len; i++) {
        const char *word = plain->pdata[i], *value = NULL;
        const ValueFlag *flag = take_value_flag(plain, &i, &value);
        g_autoptr(GPtrArray) passed = strings_new();
        if (flag && flag->value == VALUE_FORCED_INCLUDE &&
            is_only_precompiled(value, folder, flags.preprocessor)) {
            g_ptr_array_add(flags.ignored, g_strconcat(flag->name, " ", value, NULL));
        } else if (flag) {
            const char *below = below_sysroot(flag, value);
            g_autofree char *whole = g_build_filename(below ? sysroot : value, below, NULL);
            g_autofree char *located = locate(flag, whole, folder);
            add_value_flag(passed, flag, located);
            send(&flags, flag->to, passed);
        } else if (matches(harmless_pairs, word)) {
            i++;
        } else if (g_str_equal(word, "-fpermissive")) {
            /* Clang ignores it. This forgives `A::A();` inside class A, the usual reason for it. */
            strings_add(flags.dialect, "-fms-extensions");
        } else {
            strings_add(passed, word);
            send(&flags, destinations_of(word), passed);
        }
    }
    return flags;
}

void command_flags_clear(CommandFlags *flags)
{
    g_ptr_array_unref(flags->compiler);
    g_ptr_array_unref(flags->preprocessor);
    g_ptr_array_unref(flags->dialect);
    g_ptr_array_unref(flags->warnings);
    g_ptr_array_unref(flags->toolchain);
    g_ptr_array_unref(flags->ignored);
}

char *command_flags_meaning(const CommandFlags *flags)
{
    g_autoptr(GPtrArray) words = strings_copy(flags->compiler);
    strings_extend(words, flags->toolchain);
    strings_extend(words, flags->dialect);
    strings_extend(words, flags->warnings);
    strings_extend(words, flags->preprocessor);
    return strings_join(words, "\n");
}

bool flag_may_run_code(const char *flag)
{
    /* A target's name picks Clang's configuration file. */
    return matches("^(-B|--?specs=|-mllvm|--target=.*/)", flag);
}

GPtrArray *flags_rebase(const GPtrArray *words, const char *folder)
{
    GPtrArray *rebased = strings_new();
    for (guint i = 0; i < words->len; i++) {
        guint first = i;
        const char *value = NULL;
        const ValueFlag *flag = take_value_flag(words, &i, &value);
        if (flag && flag->value != VALUE_TEXT && *value != '-' && !below_sysroot(flag, value)) {
            g_autofree char *located = locate(flag, value, folder);
            add_value_flag(rebased, flag, located);
            continue;
        }
        for (; first <= i; first++)
            strings_add(rebased, words->pdata[first]);
    }
    return rebased;
}
