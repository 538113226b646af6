"""The page of `audit --format html`, in headless Chromium: its layout, then its behaviour."""
import json

import pytest
from conftest import SAMPLES, Project
from test_op_kinds import API, CHOICE, HEADERS, LIBRARY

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


@pytest.mark.parametrize("width", [320, 900, 1600])
def test_no_view_is_wider_than_the_window(page, width):
    page.screen(width, 600)
    for address in ADDRESSES:
        page.open(address)
        assert page.run("return document.documentElement.scrollWidth") == width, address


def test_columns_stand_side_by_side_only_in_a_wide_window(page):
    name, constructors = page.boxes("tbody td")[:2]
    assert name["top"] == constructors["top"] and name["width"] < constructors["width"]
    assert len({box["top"] for box in page.boxes("#controls :is(label, #search, select)")}) == 1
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
    wanted = page.each("a, summary, select, #search, input:checked", "node")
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
    assert len(page.texts("tbody tr")) == 20
    assert "Cast(net::DataType from, net::DataType to = DataType::Float32)" in page.texts("code")
    assert (page.browser.title, page.texts("h1")) == ("net op audit", ["net op audit"])
    assert page.texts(".notice") == []
    assert page.run("return performance.getEntriesByType('resource')") == []


def test_search_takes_all_its_words(page):
    page.press("/")
    page.press("POOL\n")
    assert page.texts(".name") == ["net::Pool", "net::v1::Pool"]
    page.press(" ceil")
    assert (page.texts(".name"), page.texts("#count")) == (["net::Pool"], ["1 of 20 entries"])
    page.press("zzz")
    assert page.texts("#results h2") == ["No entries to show."]
    page.follow("Clear the search and filters")
    assert page.texts("#count") == ["20 of 20 entries"]


def test_search_scrolls_to_the_top_and_puts_the_exact_name_first(page):
    page.run("scrollTo(0, 500)")
    page.press("/")
    page.press("p")
    assert page.run("return [scrollY, document.body.scrollHeight > 900]") == [0, True]
    page.press("ad")
    assert page.texts(".name")[:3] == ["net::Pad", "net::APad", "net::PadAttrs"]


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
    assert page.texts("#count") == ["0 of 20 entries"]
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


def test_a_long_table_grows_on_request(browser, project):
    page = open_ops(browser, project, [{"name": f"Op{i}"} for i in range(501)])
    assert browser.title == "project op audit"
    assert (len(page.texts(".name")), page.texts("button")) == (500, ["Show more (1 left)"])
    page.find("button").click()
    assert page.texts(":focus") == ["Op500"]
    browser.refresh()
    assert (len(page.texts(".name")), page.texts("button")) == (501, [])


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
