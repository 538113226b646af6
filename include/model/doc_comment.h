/* The text of a Doxygen-style comment. */
#pragma once

#include "model/model.h"

/* The comment less its markers, its common indentation and @brief, as valid UTF-8. */
char *doc_comment_text(const char *comment);

/* Moves each @param paragraph of the constructor's doc to the argument that it names. */
void doc_comment_distribute(Function *constructor);
