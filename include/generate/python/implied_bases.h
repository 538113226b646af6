/* Base classes that Python needs although they are no ops. */
#pragma once

#include "model/model.h"

/* No op could be passed for a `const Op &` unless Op is bound. So each ancestor that an argument
 * names joins the document as an op without constructors, ahead of the first that derives from it.
 */
void python_add_bases(Document *document);
