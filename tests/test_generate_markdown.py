"""The reference pages. The heavy tests render them with cmark-gfm, as GitHub does."""
import html
import json
import random
import re
import subprocess

import pytest
from conftest import SAMPLES

SAMPLE_INPUT = [SAMPLES / "net", "-I", SAMPLES, "--root", SAMPLES, "--base=net::Op"]


def generate(project, *inputs):
    project.run("generate", "markdown", *inputs, "--out-dir=out")
    return {path.name: path.read_text() for path in (project / "out").iterdir()}


def linked_headings(pages, name):
    """{a link's text: the heading that it leads to}"""
    return {text: re.search(f'<a id="{re.escape(anchor)}"></a>\n\n## (.*)', pages[page], re.I)[1]
            for text, page, anchor in re.findall(r"\[`([^`]+)`\]\((\S+?)#(\S+?)\)", pages[name])}


def test_pages_hold_the_docs_and_every_link_leads_somewhere(project):
    pages = generate(project, *SAMPLE_INPUT)
    assert ("| `mode` | `net::Pool::Mode` | `Mode::Max` | How a window is reduced. |"
            in pages["net.ops.pool.hpp.md"])
    assert "| `Average` | 1 |" in pages["net.ops.pool.hpp.md"]
    assert "**Deprecated:** give the size as a number" in pages["net.ops.legacy.pool.hpp.md"]
    assert "Derives from [`net::Conv`]" in pages["net.ops.conv.hpp.md"]
    assert "| Reduces each window to one value. |" in pages["index.md"]
    assert len(linked_headings(pages, "index.md")) == 9


def test_pages_keep_text_as_text(project):
    project.write({"ops.hpp": """
        /// <script>x</script> & [a](b) *c* | `d` snake_case _e_
        class Op { public: Op(const char *text = "`|<img src=x>", int mask = 1 | 2); };
    """})
    pages = generate(project, "ops.hpp")
    doc = r"&lt;script&gt;x&lt;/script&gt; &amp; \[a\](b) \*c\* \| \`d\` snake_case \_e\_"
    assert doc in pages["index.md"] and doc in pages["ops.hpp.md"]
    assert r'| <code>"\`\|&lt;img src=x&gt;"</code> |' in pages["ops.hpp.md"]
    assert r"| <code>1 \| 2</code> |" in pages["ops.hpp.md"]


def test_names_that_flatten_alike_have_anchors_of_their_own(project):
    project.write({"ops.hpp": """
        struct Op {};
        namespace a_b { struct c : Op {}; struct C : Op {}; }
        namespace a { struct b_c : Op {}; struct b_c_2 : Op {}; }
    """})
    assert linked_headings(generate(project, "ops.hpp", "--base=Op"), "index.md") == {
        name: name for name in ["a_b::c", "a_b::C", "a::b_c", "a::b_c_2"]}


def test_members_and_the_pages_of_other_classes(project):
    project.write({"attrs.hpp": """
        /// How to pad.
        struct Attrs {
          int left = 1;  ///< In pixels.
          [[deprecated("use left")]] static const int top = 0;
        };
        """, "ops.hpp": """
        #include "attrs.hpp"
        struct Op {};
        using Settings = Attrs;
        struct Pad : Op {
          Pad(const Settings &attrs);
          static Pad *create();
          /// Runs it.
          /// @param times How often.
          virtual int run(int times = 2) const;
        };
        """})
    pages = generate(project, "ops.hpp", "--base=Op", "--members")
    assert linked_headings(pages, "ops.hpp.md") == {"Op": "Op", "const Settings &": "Attrs"}
    assert "### Factories\n\n#### create()\n\n`static Pad *create()`\n" in pages["ops.hpp.md"]
    assert "#### run(times)\n\n`virtual int run(int times = 2) const`\n\nRuns it.\n" in (
        pages["ops.hpp.md"])
    assert "| `times` | `int` | `2` | How often. |" in pages["ops.hpp.md"]
    assert "Also named `Settings`." in pages["attrs.hpp.md"]
    assert ("| `left` | `int` | `1` | In pixels. |\n"
            "| `top` | static `const int` | `0` | **Deprecated:** use left |"
            in pages["attrs.hpp.md"])
    assert "| How to pad. |" in pages["index.md"].split("## Other classes")[1]


def test_pages_show_the_python_side_of_a_module(project):
    project.write({"a.hpp": """
        #include <stdexcept>
        namespace net {
        struct Jammed : std::out_of_range { Jammed(int at); };
        struct Pool { void range(int *low) const; void raw(int **); };
        namespace v1 { const int lambda = 2; bool split(const Pool &pool, int &whole); }
        }"""})
    arguments = "a.hpp", "--api=net"
    assert "Python" not in generate(project, *arguments)["a.hpp.md"]
    page = generate(project, *arguments, "--module=m",
                    "--python-rules={match: net::Pool::range, out: [low]}")["a.hpp.md"]
    assert set(re.findall(r"In Python: (.*)\.", page)) == {
        "`m.Jammed`, an exception that derives from `IndexError`", "`m.Jammed(at: int)`",
        "`m.Pool`", "`m.Pool()`", "`m.Pool.range(self, low: int = ...) -> int`", "`m.v1.lambda_`",
        "`m.v1.split(pool: m.Pool, whole: int = ...) -> Tuple[bool, int]`"}


def rendered_docs(project, docs):
    """The HTML of each comment, as an op's and then as an argument's."""
    ops = [{"name": f"Op{i}", "doc": doc, "constructors": [{"args": [{"doc": doc}]}]}
           for i, doc in enumerate(docs)]
    project.write({"ops.json": json.dumps([{"filename": "a", "format_version": 1, "ops": ops}])})
    extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
    page = subprocess.check_output(["cmark-gfm", "--unsafe", *extensions], text=True,
                                   input=generate(project, "ops.json")["a.md"])
    return re.findall(r"</h2>\n(.*?)<h3>.*?<td>([^\n]*)</td>\n</tr>", page, re.S)


@pytest.mark.heavy
def test_lists_keep_their_signs_and_lines_and_tables_their_columns(project):
    [(doc, _)] = rendered_docs(project, ["y = x\n+ bias\n\n5. five\n9) nine\n\n| a | bc |\n```"])
    assert doc == ("<p>y = x<br />\n+ bias</p>\n<p>5. five<br />\n9) nine</p>\n"
                   "<pre><code>| a | bc |\n```\n</code></pre>\n")


@pytest.mark.heavy
def test_any_comment_renders_as_the_text_that_it_is(project):
    pieces = [*"+-*_=:.)(![]<>&#|~`\\$ \t", "\n", "\n", "\n", "\n\n", "    ", "1", "23", "a", "é",
              "```", "http://a.b/", "www.a.b/", "&amp;"]
    generator = random.Random(1)
    docs = ["a\n" + "".join(generator.choices(pieces, k=12)) for _ in range(2000)]
    for doc, places in zip(docs, rendered_docs(project, docs), strict=True):
        for place in places:
            assert html.unescape(re.sub("</?(p|pre|code|br /)>", "", place)).split() == doc.split()
