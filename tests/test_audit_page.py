"""The page of `audit --format html`, in headless Chromium."""
import json
import os
import shutil

import pytest
from conftest import SAMPLES

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


class Page:
    def __init__(self, browser, project, *arguments):
        project.run("audit", *arguments, "--format=html", "--out=audit.html")
        self.browser = browser
        browser.get((project / "audit.html").as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(node => node.checkVisibility()).map(node => node.textContent)", selector)

    def view(self, name):
        self.find(f"label:has([value={name}])").click()

    def choose(self, name, value):
        self.find(f'#{name} [value="{value}"]').click()


@pytest.fixture
def page(browser, project):
    yield Page(browser, project, SAMPLES, "-I", SAMPLES, "--root", SAMPLES, "--base=net::Op")
    assert browser.get_log("browser") == []


def test_the_page_lists_every_class_and_loads_nothing(page):
    assert len(page.texts("tbody tr")) == int(page.texts("#totals dd")[1]) == 12
    assert "Cast(net::DataType from, net::DataType to = DataType::Float32)" in page.texts("code")
    assert page.browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_search_takes_all_its_words(page):
    page.find("body").send_keys("/")
    page.browser.switch_to.active_element.send_keys("POOL\n")
    assert page.texts(".name") == ["net::Pool", "net::v1::Pool"]
    page.find("#search").send_keys(" ceil")
    assert (page.texts(".name"), page.texts("#count")) == (["net::Pool"], ["1 of 12 classes"])
    page.find("#search").send_keys("zzz")
    assert page.texts("#results") == ["No classes to show."]


def test_filters_combine(page):
    page.choose("status", "skipped")
    assert page.texts(".name") == ["net::Op", "net::Settings", "net::Unary"]
    page.choose("status", "op")
    page.choose("base", "net::Unary<float>")
    assert page.texts(".name") == ["net::Elu", "net::LeakyRelu"]
    page.choose("base", "net::Op")
    page.choose("rule", "keyword-argument")
    assert page.texts(".name") == ["net::Cast", "net::Shrink"]
    page.view("findings")
    assert page.texts("td + td") == ["net::Cast: argument 'from' is a Python keyword",
                                     "net::Shrink: argument 'lambda' is a Python keyword"]


def test_the_tree_keeps_the_bases_of_what_is_found_and_folds(page):
    page.view("tree")
    assert page.texts(".tree ul ul code") == ["net::DepthwiseConv", "net::Elu", "net::LeakyRelu"]
    page.find("#search").send_keys("depthwise")
    assert page.texts(".tree code") == ["net::Op", "net::Conv", "net::DepthwiseConv"]
    page.find("summary").click()
    assert page.texts(".tree code") == ["net::Op"]


def open_ops(browser, project, ops):
    project.write({"ops.json": json.dumps([{"format_version": 1, "ops": ops}])})
    return Page(browser, project, "ops.json")


def test_users_text_stays_text(browser, project):
    text = "<!--<script></script><img src=x onerror=\"document.title='run'\">&amp;"
    page = open_ops(browser, project, [{"name": text, "base_class": text, "doc": text}])
    assert page.texts(".name") == page.texts(".doc") == [text]
    page.view("tree")
    assert page.texts(".tree code") == [text]
    assert (browser.title, page.texts("img"), browser.get_log("browser")) == ("Op audit", [], [])


def test_a_long_table_grows_on_request(browser, project):
    page = open_ops(browser, project, [{"name": f"Op{i}"} for i in range(1001)])
    assert (len(page.texts(".name")), page.texts("button")) == (1000, ["Show more (1 left)"])
    page.find("button").click()
    assert (len(page.texts(".name")), page.texts("button")) == (1001, [])
