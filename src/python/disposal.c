#include "python/disposal.h"

#include "model/naming.h"
#include "python/extents.h"
#include "python/proposals.h"
#include "python/results.h"
#include "support/arrays.h"

/* In these a space stands for any white space. */
#define RESULT "(it|this|them|the (returned |result\\w* )?(string|text|result|pointer))"
#define DUTY "(caller|user|you) (must|should|has to|is responsible for) "
#define MEANS "(with|using|via|by calling) (the |operator )?"

/* Each has a %s for the function or the operator. */
static const char *const instructions[] = {
    "(^it|string|text|result|return\\w*)\\b.* (must|should) be (freed|deleted|released|deallocated) "
    "(by the caller )?" MEANS "%s( operator)?( by the caller)?\\W*$",
    DUTY "(free|delet|releas|deallocat)\\w* " RESULT " " MEANS "%s( operator)?\\W*$",
    DUTY "%s " RESULT "\\W*$",
    "^use %s to (free|delete|release)( " RESULT ")?( after use)?\\W*$",
};

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool sentence_says_to_use(const char *sentence, const char *deallocator)
{
    if (matches("\\b(if|when|unless|only|otherwise|not|no|never|cannot|internal\\w*)\\b|n't",
                sentence))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(instructions); i++) {
        g_autoptr(GString) pattern = g_string_new(instructions[i]);
        g_string_replace(pattern, " ", "\\s+", 0);
        g_string_replace(pattern, "%s", deallocator, 0);
        if (matches(pattern->str, sentence))
            return true;
    }
    return false;
}

/* `comment` may be NULL. */
static bool says_to_use(const char *comment, const char *deallocator)
{
    if (!comment || !matches(deallocator, comment) || !matches("\\b(string|text)\\b", comment))
        return false;
    g_auto(GStrv) sentences = g_regex_split_simple("\\.(?:\\s+|$)", comment, G_REGEX_RAW, 0);
    for (char **sentence = sentences; *sentence; sentence++)
        if (sentence_says_to_use(g_strstrip(g_strdelimit(*sentence, "\n", ' ')), deallocator))
            return true;
    return false;
}

static bool is_to_use(const Function *function, const char *deallocator)
{
    return says_to_use(function->doc, deallocator) ||
           says_to_use(function->ownership_note, deallocator);
}

static Disposal inherited_disposal(const PythonClass *class, const Function *override)
{
    g_autofree char *signature = function_signature(override);
    Disposal disposal = DISPOSAL_UNKNOWN;
    FOR_EACH (const PythonClass, base, class->bases) {
        FOR_EACH (const Function, method, base->cpp->methods) {
            if (!method->is_virtual || !g_str_equal(method->name, override->name))
                continue;
            g_autofree char *other = function_signature(method);
            if (g_str_equal(other, signature))
                return text_disposal_of(base, method);
        }
        disposal = disposal ? disposal : inherited_disposal(base, override);
    }
    return disposal;
}

Disposal text_disposal_of(const PythonClass *class, const Function *function)
{
    const Variable result = result_as_variable(function);
    if (!pointee_of(&result) || !type_is(pointee_of(&result), "char") ||
        !seems_to_be_text(function, &result))
        return DISPOSAL_UNKNOWN;
    FOR_EACH (const Variable, argument, function->args) { /* which the comment may mean instead */
        Variable pointer;
        if (pointer_behind(argument, &pointer) ||
            (points_at_bytes(argument) && !pointee_of(argument)->is_const))
            return DISPOSAL_UNKNOWN;
    }
    if (is_to_use(function, "`?delete\\s*\\[\\s*\\]`?"))
        return DISPOSAL_DELETE;
    if (is_to_use(function, "`?(std::)?(?-i:free)\\(\\)`?") &&
        !(class && class_has_method(class, "free")))
        return DISPOSAL_FREE;
    return class && function->is_virtual ? inherited_disposal(class, function) : DISPOSAL_UNKNOWN;
}
