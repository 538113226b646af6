"""The page of `audit --format html`, in headless Chromium: its layout, then its behaviour."""
import json
from urllib.parse import urlencode

import pytest
from conftest import SAMPLES, Project
from test_op_kinds import API, CHOICE, HEADERS, LIBRARY
from test_show import METHOD_QUERIES, MODULES

pytestmark = pytest.mark.heavy

EXTRA = """
    #include "net/op.hpp"
    namespace net {
    struct Traced {};
    struct Margins { int left = 1; };
    struct PadAttrs : Margins { DataType type = DataType::Int32; };
    using Attrs = PadAttrs;
    /// Comes before the op Pad, and names it.
    struct APad : Op { APad(); std::string describe() const; };
    /// Pads the edges.
    ///
    /// | Mode  | Of a line that is much longer than a narrow window, and must keep its columns |
    struct [[deprecated("use Slice")]] Pad : Op, Traced {
      /// From attributes.
      /// @param attrs How far.
      Pad(const PadAttrs &attrs, const char *fill = "a   b",
          int a_name_that_is_much_longer_than_a_narrow_window_and_has_nowhere_to_break = 0);
      static Pad create(int size);
      std::string describe() const;
      float scale = 1;
    };
    using Padding = Pad;
    }
    """


@pytest.fixture(scope="module")
def browser():
    from browser import open_browser
    with open_browser() as driver:
        yield driver


class Page:
    def __init__(self, browser, path):
        self.browser, self.uri = browser, path.as_uri()
        self.run = browser.execute_script
        self.screen(1280, 400)
        self.open()

    def open(self, address=""):
        self.browser.get("about:blank")
        self.browser.get(self.uri + address)

    def screen(self, *size_and_scheme):
        from browser import set_screen
        set_screen(self.browser, *size_and_scheme)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def each(self, selector, expression):
        """The expression's value for each visible `node`."""
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        f".filter(node => node.checkVisibility()).map(node => {expression})",
                        selector)

    def texts(self, selector):
        return self.each(selector, "node.textContent")

    def boxes(self, selector):
        return self.each(selector, "node.getBoundingClientRect().toJSON()")

    def view(self, name):
        self.find(f"label:has([value={name}])").click()

    def choose(self, name, value):
        self.find(f'#{name} [value="{value}"]').click()

    def follow(self, text):
        link = self.browser.find_element("link text", text)
        self.run("arguments[0].scrollIntoView({block: 'center'})", link)
        link.click()

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def settle(self):
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    @property
    def address(self):
        return self.run("return location.hash")


def open_audit(browser, project, *arguments, status=0):
    project.run("audit", *arguments, "--format=html", "--out=audit.html", status=status)
    return Page(browser, project / "audit.html")


@pytest.fixture(scope="module")
def sample_page(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("page"))
    project.write({"extra.hpp": EXTRA})
    project.run("audit", SAMPLES, "extra.hpp", "-I", SAMPLES, "--root", SAMPLES, "--base=net::Op",
                "--members", "--format=html", "--out=audit.html")
    return project / "audit.html"


@pytest.fixture
def page(browser, sample_page):
    yield Page(browser, sample_page)
    assert browser.get_log("browser") == []


ADDRESSES = ["", "#view=tree", "#view=findings", "#name=net::Pad", "#base=" + "Long" * 40]


@pytest.mark.parametrize("width", [320, 360, 900, 1600])
def test_no_view_is_wider_than_the_window(page, width):
    page.screen(width, 600)
    for address in ADDRESSES:
        page.open(address)
        assert page.run("return document.documentElement.scrollWidth") == width, address


def test_columns_stand_side_by_side_only_in_a_wide_window(page):
    name, constructors = page.boxes("tbody td")[:2]
    assert name["top"] == constructors["top"] and name["width"] < constructors["width"]
    controls = page.boxes("#controls :is(label, [type=search], select)")
    assert len({box["top"] for box in controls}) == 2
    page.screen(390, 800)
    name, constructors = page.boxes("tbody td")[:2]
    assert name["left"] == constructors["left"] and name["bottom"] <= constructors["top"]


def test_the_controls_stay_in_sight(page):
    page.run("scrollTo(0, 500)")
    assert page.boxes("header")[0]["bottom"] < page.boxes("#controls")[0]["top"] == 0


def test_each_level_of_the_tree_is_indented(page):
    page.open("#view=tree&search=depthwise")
    op, conv, depthwise = (box["left"] for box in page.boxes(".tree code"))
    assert 15 < conv - op < 40 and 15 < depthwise - conv < 40


def luminance(color):
    parts = [int(part) / 255 for part in color[color.index("(") + 1:-1].split(",")[:3]]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_the_contrast_that_wcag_asks_for(page, scheme):
    page.screen(1280, 600, scheme)
    for address in ADDRESSES:
        page.open(address)
        paper = luminance(page.each("body", "getComputedStyle(node).backgroundColor")[0])
        assert (paper > 0.5) == (scheme == "light")
        for color in set(page.each("body :not(input)", "getComputedStyle(node).color")):
            darker, lighter = sorted([paper, luminance(color)])
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, color


def test_the_keyboard_reaches_everything_and_the_focus_shows(page):
    page.open("#view=tree&search=depthwise")
    wanted = page.each("a, summary, select, [type=search], input:checked", "node")
    for node in wanted:
        page.press("\t")
        assert page.browser.switch_to.active_element == node
        assert page.run("const ring = getComputedStyle(arguments[0].closest('label') || "
                        "arguments[0]); return [ring.outlineStyle, ring.outlineWidth]",
                        node) == ["solid", "2px"]
    page.press("\n")
    assert page.texts("article h2 code") == ["net::DepthwiseConv"]
    page.press("\t")
    page.press("\n")
    assert page.address == "#view=tree&search=depthwise"


def test_the_page_lists_every_class_and_loads_nothing(page):
    totals = dict(zip(page.texts("#totals dt"), page.texts("#totals dd")))
    assert (totals["ops"], totals["skipped"], totals["other"]) == ("11", "8", "1")
    assert len(page.texts("tbody tr")) == 24
    assert "Cast(net::DataType from, net::DataType to = DataType::Float32)" in page.texts("code")
    assert (page.browser.title, page.texts("h1")) == ("net op audit", ["net op audit"])
    assert page.texts(".notice") == []
    assert page.run("return performance.getEntriesByType('resource')") == []


def test_search_takes_all_its_words(page):
    page.press("/")
    page.press("POOL\n")
    assert page.texts(".name")[:3] == ["net::Pool", "net::v1::Pool", "net::Pool::Mode"]
    page.press(" ceil")
    assert (page.texts(".name"), page.texts("#count")) == (["net::Pool"], ["1 of 24 entries"])
    page.press("zzz")
    assert page.texts("#results h2") == ["No entries to show."]
    page.follow("Clear the search and filters")
    assert page.texts("#count") == ["24 of 24 entries"]


def test_search_scrolls_to_the_top_and_puts_the_exact_name_first(page):
    page.run("scrollTo(0, 500)")
    page.press("/")
    page.press("p")
    assert page.run("return [scrollY, document.body.scrollHeight > 900]") == [0, True]
    page.press("ad")
    assert page.texts(".name")[:2] == ["net::Pad", "net::APad"]


def test_filters_combine_and_their_counts_follow(page):
    page.choose("status", "abstract")
    assert page.texts(".name") == ["net::Op"]
    page.choose("status", "op")
    for base in "net::Unary<float>", "net::Unary":
        page.choose("base", base)
        assert page.texts(".name") == ["net::Elu", "net::LeakyRelu"]
    page.choose("base", "net::Traced")
    assert page.texts(".name") == ["net::Pad"]
    assert page.run("return [...document.getElementById('status').options].map(o => o.text)") == [
        "Any status", "deprecated (1)", "op (1)"]
    page.choose("base", "net::Op")
    page.choose("rule", "keyword-argument")
    assert page.texts(".name") == ["net::Cast", "net::Shrink"]
    assert page.find("#base :checked").text == "net::Op (2)"
    page.view("findings")
    assert page.texts("td + td") == ["argument 'from' is a Python keyword",
                                     "argument 'lambda' is a Python keyword"]


def test_the_address_holds_the_state_through_reload_back_and_forward(page):
    def state():
        page.settle()
        return page.address, page.texts(".name"), page.each(
            "input:checked, #search, select", "node.value")

    steps = [state()]
    for step in [lambda: page.find("#search").send_keys("elu"), lambda: page.view("tree"),
                 lambda: page.choose("base", "net::Unary<float>"), lambda: page.follow("net::Elu")]:
        step()
        steps.append(state())
    assert page.address == "#view=tree&search=elu&base=net::Unary%3Cfloat%3E&name=net::Elu"
    for expected in reversed(steps[:-1]):
        page.browser.back()
        assert state() == expected
    for expected in steps[1:]:
        page.browser.forward()
        page.browser.refresh()
        assert state() == expected


def test_back_returns_to_the_link_that_was_followed(page):
    page.follow("net::Shrink")
    page.settle()
    assert page.run("return scrollY") == 0
    page.browser.back()
    page.settle()
    assert page.browser.switch_to.active_element.text == "net::Shrink"
    assert 0 < page.boxes(":focus")[0]["top"] < 400


def test_an_address_that_names_nothing_says_so(page):
    page.open("#name=Gone&view=constructor&base=%")
    assert page.texts("#results h2") == ["Nothing is named Gone."]
    page.follow("‹ Back to the list")
    assert page.texts("#count") == ["0 of 24 entries"]
    assert page.find("#base :checked").text == "% (0)"


def test_an_op_in_full(page):
    page.follow("net::Pad")
    assert page.browser.title == "net::Pad – net op audit"
    assert page.texts("h3") == ["Constructors", "Factories", "net::PadAttrs", "enum net::DataType",
                                "Fields", "Methods"]
    shown = page.each("article", "node.innerText")[0]
    for text in ["Deprecated: use Slice", "Pads the edges.", "| Mode  | Of", "net::Padding",
                 "From attributes.", "How far.", 'fill = "a   b"', "int left = 1", "Int32 = 2",
                 "static net::Pad create(", "float scale = 1", "describe() const"]:
        assert text in shown


def test_types_bases_and_findings_are_links(page):
    for text in ["net::Pad", "net::PadAttrs", "net::Margins", "net::PadAttrs", "net::DataType",
                 "net::Cast"]:
        page.follow(text)
        assert page.texts("article h2 code") == [text]
    page.follow("keyword-argument")
    assert page.address == "#view=findings&rule=keyword-argument"
    page.follow("net::Shrink")
    assert page.texts("article h2 code") == ["net::Shrink"]


def test_the_tree_keeps_the_bases_of_what_is_found_and_folds(page):
    page.view("tree")
    assert page.texts(".tree ul ul code") == ["net::Elu", "net::LeakyRelu", "net::DepthwiseConv"]
    page.find("#search").send_keys("depthwise")
    assert page.texts(".tree code") == ["net::Op", "net::Conv", "net::DepthwiseConv"]
    page.find("summary .size").click()
    page.browser.refresh()
    assert page.texts(".tree code") == ["net::Op"]


def test_failed_headers_and_a_minimal_document_are_announced(browser, project):
    project.write({"a.hpp": "namespace lib { class B {}; class A : public B { public: A(); }; }",
                   "b.hpp": "Unknown value;"})
    project.run("a.hpp", "b.hpp", "--keep-going", "--minimal", "--out=ops.json", status=1)
    page = open_audit(browser, project, "ops.json", "--disable=failed-header")
    failed, minimal = page.texts(".notice")
    assert "1 of 2 headers failed" in failed and "b.hpp" in failed and "minimal" in minimal
    assert page.boxes("#notices")[0]["bottom"] <= page.boxes("#controls")[0]["top"]
    assert browser.title == "lib op audit"
    page.follow("lib::B")
    assert page.texts("article dd") == ["A"]


def open_ops(browser, project, ops, *options):
    project.write({"ops.json": json.dumps([{"format_version": 1, "ops": ops}])})
    return open_audit(browser, project, "ops.json", *options)


def test_users_text_stays_text(browser, project):
    text = "<!--<script></script></title><img src=x onerror=\"document.title='run'\">&amp;{library}"
    op = {"name": text, "base_class": text, "doc": text,
          "constructors": [{"args": [{"type": text, "has_default": True, "default": text}]}]}
    page = open_ops(browser, project, [op], "--title", text)
    assert page.texts(".name") == page.texts(".summary") == page.texts(".default") == [text]
    page.view("tree")
    assert (page.texts(".tree code"), browser.title) == ([text], f"{text} op audit")
    page.find(".name").click()
    assert page.texts("article h2 code") == page.texts(".doc") == [text]
    assert (page.texts("img"), browser.get_log("browser")) == ([], [])


def test_a_long_table_grows_as_one_scrolls_or_on_request(browser, project):
    page = open_ops(browser, project, [{"name": f"Op{i}"} for i in range(251)])
    assert browser.title == "project op audit"
    assert (len(page.texts(".name")), page.texts("button")) == (50, ["Show more (201 left)"])
    page.run("scrollTo(0, document.body.scrollHeight)")
    page.settle()
    page.settle()
    assert page.texts("button") == ["Show more (1 left)"]
    page.run("document.querySelector('button').click()")
    assert page.texts(":focus") == ["Op250"]
    browser.refresh()
    assert (len(page.texts(".name")), page.texts("button")) == (251, [])


def test_each_kind_of_op_has_a_row_and_a_page(browser, project):
    project.write(LIBRARY)
    page = open_audit(browser, project, *HEADERS, *CHOICE, "--builder=build")
    totals = dict(zip(page.texts("#totals dt"), page.texts("#totals dd")))
    assert [totals[key] for key in ["ops", "builders", "overloads"]] == ["7", "2", "4"]
    assert {'name() = "n.cast"', "Pad{int axis = 1, float lambda = 0}", "double sum(int)"} <= set(
        page.texts("code.declaration"))
    sections = {"Cast": ["Findings", "Constants", "Builders", "enum n::v2::Mode", "Methods"],
                "op::Pad": ["Findings", "Built from its fields"],
                "op::sum": ["Findings", "Overloads", "enum n::v2::Mode", "Left out"]}
    for name, titles in sections.items():
        page.open(f"#name=n::v2::{name}")
        assert page.texts("h3") == titles
    page.open("#name=n::v2::Relu<float>")
    assert {".size(int) (required)", ".stride(int) = 2"} <= set(page.texts("code.declaration"))
    page.open("#view=tree&base=n::v2::Traced&status=op")
    assert page.texts(".tree code") == ["n::v2::Pure", "n::v2::Handle", "n::v2::Cast"]
    assert browser.get_log("browser") == []


def test_a_mix_in_hangs_below_its_own_base(browser, project):
    project.write({"a.hpp": """
        struct Op {}; struct Type {};
        template <class D, class B> struct Mix : B {};
        struct Add : Mix<Add, Op> {}; struct Inc : Add {}; struct Int : Mix<Int, Type> {};
        """})
    page = open_audit(browser, project, "a.hpp", "--base=Op", "--base=Type")
    page.open("#view=tree&status=op")
    assert page.texts(".tree code") == ["Op", "Mix", "Add", "Inc", "Type", "Mix", "Int"]


def test_an_api_without_ops_is_listed(browser, project):
    project.write(API)
    page = open_audit(browser, project, *API, "--api=g")
    assert page.texts(".name") == ["g::Point", "g::distance", "g::kLimit", "g::Unit", "g::counter"]
    page.follow("g::Point")
    assert (browser.title, page.texts("article dd")) == (
        "g::Point – g op audit", ["api.hpp:2", "g::distance"])


@pytest.fixture(scope="module")
def modules_page(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("modules"))
    project.write({"nn.hpp": MODULES})
    project.run("audit", "nn.hpp", "--base=nn::Module", "--members", "--format=html",
                "--out=audit.html")
    return project / "audit.html"


@pytest.fixture
def modules(browser, modules_page):
    yield Page(browser, modules_page)
    assert browser.get_log("browser") == []


def test_a_wrapper_shows_its_op_with_the_options(modules):
    modules.open("#name=nn::Conv2d")
    assert modules.texts("article h2 code") == ["nn::Conv2d", "nn::Conv2dImpl"]
    assert {".channels(int) (required)", ".dilation(int) = 1"} <= set(modules.texts(".declaration"))
    modules.open("#search=normptr")
    assert modules.texts(".name") == ["nn::NormImpl", "nn::NormPtr"]
    assert "Wraps nn::NormImpl" in modules.texts("td p")


def test_inherited_members_are_shown_and_a_long_list_is_folded(modules):
    modules.open("#name=nn::NormImpl")
    assert modules.texts("h3")[-3:] == [
        f"Inherited from nn::{base}" for base in ("NormBase<nn::NormImpl>", "Traced", "Module")]
    assert modules.texts(".declaration")[1:] == [
        "NormImpl(int)", "static const char *name()", "nn::Tensor weight",
        "nn::Tensor forward(const nn::Tensor &input)", "virtual void reset()", "void trace()"]
    modules.run("document.querySelector('section summary').click()")
    modules.browser.refresh()
    shown = modules.texts(".declaration")
    assert "void to(const char *device)" in shown and "void forward(int legacy)" not in shown


def test_a_template_is_one_family_and_counts_its_ops(modules):
    modules.open("#view=tree")
    assert modules.texts(".tree > :first-child :is(summary, .leaf)") == [
        "nn::Moduleabstract3 ops", "nn::Cloneabletemplate3 ops", "nn::ConvNdtemplate2 ops",
        "nn::Conv1dImpl", "nn::Conv2dImpl", "nn::NormBasetemplate1 op", "nn::NormImpl"]
    modules.follow("nn::ConvNd")
    assert "nn::ConvNd<1, nn::Conv1dImpl>, nn::ConvNd<2, nn::Conv2dImpl>" in modules.texts("dd")


def test_a_large_family_is_parted_by_namespace(browser, project):
    page = open_ops(browser, project, [{"name": f"{'ab'[i % 3 > 0]}::Op{i}", "base_class": "Op"}
                                       for i in range(30)])
    page.view("tree")
    assert page.texts("summary") == ["Op30 ops", "b::*20 ops", "a::*10 ops"]


def test_the_page_finds_the_methods_that_show_finds(modules):
    for method, types, expected in METHOD_QUERIES:
        modules.open("#" + urlencode({"status": "op", "method": method, "takes": types}))
        assert modules.texts(".name") == [f"nn::{name}" for name in expected.split()], types


def test_a_row_shows_the_methods_that_were_asked_for(modules):
    modules.find("#method").send_keys("FORWARD")
    modules.find("#takes").send_keys("int, tensor")
    assert modules.texts(".declaration") == ["nn::Tensor forward(nn::Tensors inputs, int axis)"]
    assert modules.address == "#method=FORWARD&takes=int%2C+tensor"
    offered = modules.run("return [...document.querySelectorAll('datalist *')].map(o => o.value)")
    assert {"forward", "nn::Tensor", "nn::List"} <= set(offered)


def test_search_finds_all_that_an_entry_shows(modules):
    convs = "Conv1dImpl Conv2dImpl "
    for search, expected in {
            "Conv1dImpl(": "Conv1dImpl", "dilation": convs + "ConvOptions",
            "circular": convs + "Padding", "&input, const": convs[11:], "normalises": "NormImpl",
            "nn.batch_norm": "NormImpl"}.items():
        modules.open("#" + urlencode({"search": search}))
        found = [name[4:] for name in modules.texts(".name") if "<" not in name]
        assert found == expected.split(), search
    modules.open("#search=dilation&status=op")
    assert modules.texts(".hits") == [".dilation(int) = 1"] * 2
    modules.open("#search=Conv2d")
    assert modules.texts(".name")[:2] == ["nn::Conv2dImpl", "nn::Conv2d"]


def test_a_link_with_a_bare_or_misspelt_name_leads_to_the_nearest(modules, page):
    page.open("#name=Pool")
    assert page.texts(".offers a") == ["net::Pool", "net::v1::Pool"]
    for name in "NormImpl", "nn.batch_norm":
        modules.open(f"#name={name}")
        assert modules.texts("article h2 code") == ["nn::NormImpl"]
    for name in "torch::nn::NromImpl", "normimpl", "nn.batchnorm":
        modules.open(f"#name={name}")
        assert modules.texts(".offers a") == ["nn::NormImpl"]


@pytest.mark.parametrize("view", ["classes", "tree"])
def test_back_to_the_list_keeps_the_readers_place(browser, project, view):
    page = open_ops(browser, project, [{"name": f"Op{i}", "base_class": f"Base{i // 40}"}
                                       for i in range(120)])
    page.open(f"#view={view}")
    page.run("document.querySelector('button, summary .size').click()")
    page.run("document.querySelector('[href$=Op100]').scrollIntoView({block: 'center'})")
    place = page.run("return scrollY"), page.texts(".name")
    page.follow("Op100")
    page.follow("Base2")
    browser.refresh()
    page.follow("‹ Back to the list")
    page.settle()
    assert (page.run("return scrollY"), page.texts(".name")) == place
    assert place[0] > 1000 and page.texts(":focus") == ["Op100"]


# A comment, and the markup that it gives.
COMMENTS = {
    "A `b<c>`, ``d``, :math:`e`, \\p f, @c g() and \\f$ h \\f$.":
        "<p>A <code>b&lt;c&gt;</code>, <code>d</code>, <code>e</code>, <code>f</code>, "
        "<code>g()</code> and <code>h</code>.</p>",
    "**A**, __no effect__, *b* and <i><tt>c</tt></i>.":
        "<p><b>A</b>, <b>no effect</b>, <em>b</em> and <i><code>c</code></i>.</p>",
    "a * b * c, int **p, x**2, __host__, a@b c, a `tick, \\unknown and List<T>":
        "<p>a * b * c, int **p, x**2, __host__, a@b c, a `tick, \\unknown and List&lt;T&gt;</p>",
    "Shapes:\n  The first axis is the batch, and this sentence goes on\n  over a second line.":
        "<p>Shapes:\nThe first axis is the batch, and this sentence goes on over a second line."
        "</p>",
    "A.\n\n    Indented prose is no code.": "<p>A.</p><p>Indented prose is no code.</p>",
    "A.\n\n    Pool pool(2);": "<p>A.</p><pre>Pool pool(2);</pre>",
    "A:\n```cpp\nf(`x`);\n\ng();\n```\nB": "<p>A:</p><pre>f(`x`);\n\ng();</pre><p>B</p>",
    "@code{.cpp}\nf();\n@endcode\n\\note Slow.": "<pre>f();</pre><p><b>Note:</b> Slow.</p>",
    "\\rst\n.. code-block:: cpp\n\n  f();\n\n.. warning::\n  Slow.\n\\endrst":
        "<pre>f();</pre><div><b>Warning:</b><p>Slow.</p></div>",
    "- a\n  - b\n- c\n\n3. d":
        '<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul><ol start="3"><li>d</li></ol>',
    "| a  | b |\n| cc | d |": '<pre class="columns">| a  | b |\n| cc | d |</pre>',
}


def test_a_comments_markup_is_drawn(browser, project):
    page = open_ops(browser, project, [{"name": f"Op{i}", "doc": doc}
                                       for i, doc in enumerate(COMMENTS)])
    for i, expected in enumerate(COMMENTS.values()):
        page.run(f"location.hash = 'name=Op{i}'")
        assert page.each(".doc", "node.innerHTML") == [expected]


def test_only_web_addresses_are_links_and_nothing_is_clipped(browser, project):
    doc = ("See https://example.org/a_(b)#c. Or [this](http://example.org/d), (https://example.org)"
           ', not [that](javascript:alert(1)) or <a href="javascript:alert(1)">it</a> '
           '<b onclick="alert(1)">ever</b>.\n\n    ' + "Prose that is indented. " * 9 +
           "\n```\n" + "call(argument)." * 20 + "\n```")
    page = open_ops(browser, project, [{"name": "A", "doc": doc}])
    page.screen(360, 600)
    page.open("#name=A")
    assert page.each(".doc a", "node.getAttribute('href')") == [
        "https://example.org/a_(b)#c", "http://example.org/d", "https://example.org"]
    assert doc[doc.index(", not"):doc.index("\n")] in page.texts(".doc")[0]
    assert page.each(".doc > *", "node.scrollWidth > node.clientWidth") == [False] * 3
