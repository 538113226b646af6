/* The text of Doxygen-style comments. */
#pragma once

#include "model/model.h"

/* The comments as paragraphs of valid UTF-8, less their markers, their common indentation, @brief,
 * and what is about a group, a file or a linter. */
char *doc_comment_text(const GPtrArray *comments);

/* Moves each @param paragraph of the function's doc to the arguments that it names. */
void doc_comment_distribute(Function *function);

/* The names in the @param paragraphs of its doc that none of its arguments has. */
GPtrArray *doc_comment_unmatched_names(const Function *function);
