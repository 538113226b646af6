/* Diagnostics as a compiler prints them, with the source line and the span underlined. */
#pragma once

#include "model/diagnostic.h"

typedef struct {
    bool color;
    const char *folder; /* absolute files below it are shown relative to it; may be NULL */
} CaretStyle;

void caret_print(GString *out, const Diagnostic *diagnostic, const CaretStyle *style);
