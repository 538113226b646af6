from typing import Any

import imaging

# The stubs know the constructors, but not what module.cpp adds.
ops: list[Any] = [
    imaging.Blur(),
    imaging.Resize([640, 480]),
    imaging.Resize(size=(32, 32), filter=imaging.Resize.Filter.Nearest),
]
for op in ops:
    print(op.describe())
