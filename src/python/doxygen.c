#include "python/doxygen.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include "support/text.h"

#define COMMAND "(?<![\\w\\\\@])[\\\\@]"
#define FONT "(?:[abcep]|em|ref|brief|short|details)"

/* One pass finds all of it, so that what `&lt;b&gt;` decodes to is not taken for a tag. A tag such
 * as <b> counts only in a pair, since it may as well be a template's arguments. */
static const char markup[] =
    "(?<kept>```(?s:.*?)```|`[^`\\n]+`)"
    "|" COMMAND "(?:code(?:\\{[.\\w]*\\})?|verbatim)\\b *\\n?(?<kept>(?s:.*?))\\s*"
    "[\\\\@]end(?:code|verbatim)\\b"
    "|[\\\\@]f[$\\[] *(?<kept>(?s:.*?)) *[\\\\@]f[$\\]]"
    "|" COMMAND "ref\\s+\\S+ \"(?<inner>[^\"]*)\""
    "|" COMMAND "link\\s+(?:\\S+\\s+)?(?<inner>[^\\s\\\\@](?s:.*?))\\s*[\\\\@]endlink\\b"
    "|" COMMAND FONT " +(?=\\S)| *" COMMAND FONT "(?=\\n\\s*\\S)"
    "|" COMMAND "(?<label>[a-z]+)(?:\\[[a-z, ]+\\])?(?=[\\s:]|$):?"
    "|<(?<tag>(?i:[abipu]|em|strong|tt|code|su[bp]|small|span|div|center|pre|[uo]l|li))"
    "(?:\\s+\\w+=[^<>]*)?>(?<inner>(?s:.*?))</\\k<tag>>"
    "|<(?<tag>(?i:br|li)) */?>\\n?|(?<![\\w>])<[pP]>|<img\\s+\\w+=[^<>]*>\\n*"
    "|&(?<entity>#?\\w+);"
    "|\\\\(?<kept>[@&$#<>%]|::)|(?<![^\\s(])%(?=[A-Z]\\w*[a-z])";

static const char *const labels[][2] = {
    {"return", "Returns:"},
    {"returns", "Returns:"},
    {"result", "Returns:"},
    {"retval", "Returns:"},
    {"throw", "Raises:"},
    {"throws", "Raises:"},
    {"exception", "Raises:"},
    {"note", "Note:"},
    {"remark", "Note:"},
    {"remarks", "Note:"},
    {"warning", "Warning:"},
    {"attention", "Warning:"},
    {"see", "See:"},
    {"sa", "See:"},
    {"pre", "Requires:"},
    {"post", "Ensures:"},
    {"since", "Since:"},
    {"deprecated", "Deprecated:"},
    {"param", "Argument:"},
    {"tparam", "Argument:"},
    {"li", "-"},
    {"arg", "-"},
    {NULL, NULL},
};

/* What stands in place of an opening tag, where anything does. */
static const char *const tags[][2] = {
    {"sub", "_"}, {"sup", "^"}, {"li", "- "}, {"br", "\n"}, {NULL, NULL},
};

static const char *const entities[][2] = {
    {"lt", "<"},     {"gt", ">"},     {"amp", "&"},    {"quot", "\""},  {"apos", "'"},
    {"nbsp", " "},   {"thinsp", " "}, {"ndash", "–"},  {"mdash", "—"},  {"minus", "−"},
    {"plusmn", "±"}, {"times", "×"},  {"divide", "÷"}, {"middot", "·"}, {"sdot", "⋅"},
    {"deg", "°"},    {"prime", "′"},  {"Prime", "″"},  {"le", "≤"},     {"ge", "≥"},
    {"ne", "≠"},     {"asymp", "≈"},  {"equiv", "≡"},  {"infin", "∞"},  {"radic", "√"},
    {"sum", "∑"},    {"part", "∂"},   {"isin", "∈"},   {"larr", "←"},   {"rarr", "→"},
    {"hellip", "…"}, {"frac12", "½"}, {"sup2", "²"},   {"sup3", "³"},   {"micro", "µ"},
    {"lsquo", "‘"},  {"rsquo", "’"},  {"ldquo", "“"},  {"rdquo", "”"},  {"copy", "©"},
    {"auml", "ä"},   {"ouml", "ö"},   {"uuml", "ü"},   {"eacute", "é"}, {NULL, NULL},
};

/* In Unicode's order. */
static const char *const greek[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",   "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",    "rho",   "sigmaf",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega",
};

/* NULL if the table lacks the key. */
static const char *look_up(const char *const (*table)[2], const char *key)
{
    while ((*table)[0] && !g_str_equal((*table)[0], key))
        table++;
    return (*table)[1];
}

/* 0 if it is unknown. */
static gunichar entity_character(const char *name)
{
    if (*name == '#') {
        bool is_hex = g_ascii_tolower(name[1]) == 'x';
        guint64 code = g_ascii_strtoull(name + 1 + is_hex, NULL, is_hex ? 16 : 10);
        return code <= G_MAXINT32 && g_unichar_isprint((gunichar)code) ? (gunichar)code : 0;
    }
    for (gunichar i = 0; i < G_N_ELEMENTS(greek); i++)
        if (g_ascii_strcasecmp(greek[i], name) == 0)
            return g_ascii_isupper(*name) ? g_unichar_toupper(U'α' + i) : U'α' + i;
    const char *text = look_up(entities, name);
    return text ? g_utf8_get_char(text) : 0;
}

/* "" if that part of the pattern has not matched. */
static char *part_of(const GMatchInfo *match, const char *name)
{
    char *text = g_match_info_fetch_named(match, name);
    return text ? text : g_strdup("");
}

static gboolean append_plain(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *whole = g_match_info_fetch(match, 0), *kept = part_of(match, "kept"),
                    *label = part_of(match, "label"), *entity = part_of(match, "entity"),
                    *tag = part_of(match, "tag"), *inner = part_of(match, "inner");
    if (*label) {
        g_string_append(out, look_up(labels, label) ? look_up(labels, label) : whole);
    } else if (*entity && entity_character(entity)) {
        g_string_append_unichar(out, entity_character(entity));
    } else if (*entity || *kept) {
        g_string_append(out, *kept ? kept : whole);
    } else {
        text_replace(&tag, g_ascii_strdown(tag, -1));
        text_replace(&inner, doxygen_to_plain(inner));
        g_string_append_printf(out, "%s%s", look_up(tags, tag) ? look_up(tags, tag) : "", inner);
    }
    return FALSE;
}

char *doxygen_to_plain(const char *text)
{
    static GRegex *regex;
    if (!text[strcspn(text, "\\@<&%")])
        return g_strdup(text);
    if (!regex)
        regex = g_regex_new(markup, G_REGEX_RAW | G_REGEX_DUPNAMES, 0, NULL);
    char *plain = g_regex_replace_eval(regex, text, -1, 0, 0, append_plain, NULL, NULL);
    return plain ? plain : g_strdup(text); /* it is too long for the matcher */
}
