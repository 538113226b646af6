"""Usage: render.py DOCUMENT TEMPLATE > OUTPUT"""
import json
import sys
from pathlib import Path

import jinja2

document, template = (Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
environment = jinja2.Environment(trim_blocks=True, undefined=jinja2.StrictUndefined)
sys.stdout.write(environment.from_string(template).render(headers=json.loads(document)))
