"""opextract show: which ops a query finds, and what is printed of them."""
import json
import textwrap

import pytest

HEADER = """
    namespace std { template <class T, class A = void> struct vector {}; }
    namespace n {
    struct Op { virtual void run() = 0; };
    struct Traced {};
    template <class T> struct Unary : Op { void run(); };
    using Shape = std::vector<long>;
    using Strides = std::vector<long>;
    enum class Pad { Same, Valid = -1 };
    constexpr int kRank = 4;
    struct Margin { int left = 1; };
    struct Common { bool fused = false; static const int version = 2; };
    struct Attrs : Common {
      Pad pad = Pad::Same;  ///< At the edges.
      std::vector<Margin> margins;
      int rank = kRank - 1;
    };
    using OldAttrs = Attrs;
    class Options {
    public:
      Options(int size);
      Options &bias(const bool &on);
      Options &bias(bool &&on);
      bool bias() const;
    };

    /// Reduces windows.
    ///
    /// Of any rank.
    struct Pool : Op, Traced {
      /// From attributes.
      /// @param attrs All of them.
      explicit Pool(const Attrs &attrs, const char *name = "a  b");
      [[deprecated("use attributes")]] Pool(Shape window);
      Pool(const Pool &);
      void run();
      float scale = 1;
    };
    using MaxPool = Pool;
    namespace v1 { struct Pool : n::Pool { Pool(Strides strides); }; }
    struct Elu : Unary<float> { Elu(float *alpha); };
    struct Abs : Unary<Margin> { static Abs create(Options options); private: Abs(); };
    }
    """


@pytest.fixture
def library(project):
    project.write({"ops.hpp": HEADER})
    project.run("ops.hpp", "--base=n::Op", "--members", "--out=ops.json")
    return project


def show(project, *arguments):
    return project.run("show", *arguments, "ops.json").stdout


def test_an_op_in_full(library):
    assert show(library, "n::Pool") == textwrap.dedent("""\
        n::Pool
          ops.hpp:29
          Derives from n::Op, n::Traced
          Also named n::MaxPool

          Reduces windows.

          Of any rank.

          Constructors
            explicit Pool(const n::Attrs &attrs, const char *name = "a  b")
              From attributes.
              attrs: All of them.
            Pool(n::Shape window)
              Deprecated: use attributes

          n::Attrs
            Also named n::OldAttrs
            bool fused = false
            n::Pad pad = Pad::Same
              At the edges.
            std::vector<n::Margin> margins
            int rank = kRank - 1 /* 3 */

          enum n::Pad
            Same = 0
            Valid = -1

          n::Margin
            int left = 1

          Fields
            float scale = 1

          Methods
            virtual void run()

          Left out
            Pool, line 34: it is a copy constructor
        """)


def test_a_factory_and_the_setters_of_its_options(library):
    assert show(library, "Abs").split("\n\n")[1:] == [
        "  Factories\n    static n::Abs create(n::Options options)",
        "  n::Options\n    Options(int size)\n    .bias(bool)",
        "  Inherited from n::Unary<n::Margin>\n    virtual void run()\n"]


def test_queries(library):
    expected = {
        "Pool": "Pool v1::Pool", "v1::Pool": "v1::Pool", "::n::Pool": "Pool", "MaxPool": "Pool",
        "n::v1::*": "v1::Pool", "E*": "Elu", "*": "Abs Elu Pool v1::Pool",
        "Attrs": "Attrs", "OldAttrs": "Attrs", "Pad": "Pad", "Shape": "Shape",
        "Unary<Margin>": "Unary<n::Margin>",
        "--takes=Attrs": "Pool", "--takes=OldAttrs": "Pool", "--takes=const n::Attrs&": "Pool",
        "--takes=Shape": "Pool", "--takes=std::vector<long>": "Pool v1::Pool",
        "--takes=vector": "Pool v1::Pool", "--takes=float*": "Elu", "--takes=*tions": "Abs",
        "--takes=Attrs, char": "Pool", "--takes=Shape|--takes=char": "Pool",
        "v1::*|--takes=vector": "v1::Pool",
        "--derived-from=Traced": "Pool v1::Pool", "--derived-from=MaxPool": "v1::Pool",
        "--derived-from=Unary": "Abs Elu", "--derived-from=n::Unary< float >": "Elu"}
    found = {query: show(library, *query.split("|"), "--names").split() for query in expected}
    assert {query: " ".join(name[3:] for name in found[query]) for query in found} == expected


# Shaped like libtorch's modules, and MLIR's ops.
MODULES = """
    namespace std { template <class T> struct enable_shared_from_this {}; }
    namespace nn {
    struct Tensor {};
    template <class T, class U = void> struct List {};
    using Tensors = List<Tensor, long>;
    template <class T> struct Visitor {};
    struct Traced { void trace(); };
    struct Module : std::enable_shared_from_this<Module> {
      virtual void reset() = 0;
      void forward(int legacy);
      void a(), b(), c(), d(), e(), f(), g(), h(), i(), j(), k(), l();
      /// Moves every parameter.
      void to(const char *device);
      void to(float *scale, bool copy);
      void to(Visitor<Tensors> visitor);
    };
    template <class D> struct Cloneable : Traced, Module {};
    template <class T> struct ModuleHolder {};
    template <class T> struct shared_ptr {};
    enum class Padding { Zeros, Circular };
    class ConvOptions {
    public:
      ConvOptions(int channels);
      ConvOptions &channels(int);
      ConvOptions &dilation(int);
      ConvOptions &padding(Padding);
    private:
      int channels_, dilation_ = 1;
      Padding padding_ = Padding::Zeros;
    };
    template <int N, class D> struct ConvNd : Cloneable<D> { void reset(); };
    struct Conv1dImpl : ConvNd<1, Conv1dImpl> {
      Conv1dImpl(ConvOptions options);
      Tensor forward(const Tensor &input);
    private:
      int trace;
    };
    struct Conv2dImpl : ConvNd<2, Conv2dImpl> {
      Conv2dImpl(ConvOptions options);
      Tensor forward(const Tensor &input, const Tensor &mask);
      Tensor forward(Tensors inputs, int axis);
    };
    template <class D> struct NormBase : Cloneable<D> {
      /// Normalises.
      Tensor forward(const Tensor &input);
      void reset();
      Tensor weight;
    };
    struct NormImpl : NormBase<NormImpl> {
      NormImpl(int);
      static constexpr const char *name() { return "nn.batch_norm"; }
    };
    struct Conv2d : ModuleHolder<Conv2dImpl> {};
    struct Printer : Visitor<Conv1dImpl> {};
    using NormPtr = shared_ptr<NormImpl>;
    }
    """

# A method, the types that it takes, and the ops that have one. The page must agree.
METHOD_QUERIES = [
    ("forward", "", "Conv1dImpl Conv2dImpl NormImpl"), ("forward", "Tensor, Tensor", "Conv2dImpl"),
    ("forward", "const nn::Tensor &", "Conv1dImpl Conv2dImpl NormImpl"),
    ("for*", "int", "Conv2dImpl"), ("forward", "int, List<Tensor, long>", "Conv2dImpl"),
    ("forward", "Tensors", "Conv2dImpl"), ("forward", "Tensor, Tensor, int", ""),
    ("forward", "List<Tensor>", "Conv2dImpl"), ("forward", "::Tensor", ""),
    ("to", "List<Tensor>", "Conv1dImpl Conv2dImpl NormImpl"), ("to", "Visitor<Tensor>", ""),
    ("*", "float*, bool", "Conv1dImpl Conv2dImpl NormImpl"), ("to", "char, bool", ""),
    ("", "*Options", "Conv1dImpl Conv2dImpl"), ("", "int", "NormImpl"), ("forw", "", ""),
    ("trace", "", "Conv2dImpl NormImpl")]


@pytest.fixture
def modules(project):
    project.write({"nn.hpp": MODULES})
    project.run("nn.hpp", "--base=nn::Module", "--members", "--out=ops.json")
    return project


def test_inherited_members_are_shown_unless_they_are_hidden(modules):
    sections = show(modules, "NormImpl").split("\n\n")
    assert sections[-3:] == [textwrap.indent(text, "  ") for text in [
        "Inherited from nn::NormBase<nn::NormImpl>\n  nn::Tensor weight\n"
        "  nn::Tensor forward(const nn::Tensor &input)\n    Normalises.\n  virtual void reset()",
        "Inherited from nn::Traced\n  void trace()",
        "Inherited from nn::Module\n"
        "  a(), b(), c(), d(), e(), f(), g(), h(), i(), j(), k(), l(), to()\n"]]
    asked = show(modules, "NormImpl", "--method=to", "--takes=char")
    assert "void to(const char *device)" in asked and "bool copy" not in asked


def test_one_method_must_take_all_the_types(modules):
    for method, types, expected in METHOD_QUERIES:
        query = [f"--method={method}"] * bool(method) + [f"--takes={types}"] * bool(types)
        found = modules.run("show", "ops.json", *query, "--names", status=int(not expected)).stdout
        assert found.replace("nn::", "").split() == expected.split(), query
    modules.run("show", "ops.json", "--method=to", "--takes=char", "--takes=bool", status=1)


def test_a_wrapper_or_a_label_leads_to_its_op(modules):
    for name, expected in [("nn::Conv2d", "Conv2dImpl"), ("NormPtr", "NormImpl"),
                           ("nn.batch_norm", "NormImpl"), ("nn.*", "NormImpl"),
                           ("Printer", "Printer")]:
        assert show(modules, name, "--names") == f"nn::{expected}\n"
    assert "  Wrapped by nn::Conv2d\n" in show(modules, "Conv2d")
    for slip, name in ("nn.batchnorm", "nn.batch_norm"), ("Cnv2d", "nn::Conv2d"):
        assert f"did you mean {name}?" in modules.run("show", slip, "ops.json", status=1).stderr
    assert "gone.json" in modules.run("show", "gone.json", status=2).stderr


def test_no_match_fails_and_offers_a_name(library):
    for query, message in [(["elu"], "no op matches 'elu'; did you mean n::Elu?"),
                           (["ool"], "no op matches 'ool'"), (["::Pool"], "no op matches"),
                           (["Attrs", "--takes=Margin"], "'Attrs' and takes 'Margin'"),
                           (["--takes=Shape,char"], "'*' and takes 'Shape,char'"),
                           (["--derived-from=Elu"], "'*' and derives from 'Elu'")]:
        result = library.run("show", *query, "ops.json", status=1)
        assert message in result.stderr and not result.stdout
    names = library.run("show", "*", "ops.json", "--names").stdout
    assert "n::Pool\n" in names and library.run("show", "ops.json").stdout == names


def test_a_project_file_is_enough_and_members_are_implied(library):
    library.write({"opextract.yaml": "headers: ops.hpp\nbase: n::Op\n", "below/empty": ""})
    assert library.run("show", "Pool", cwd=library / "below").stdout == show(library, "Pool")
    assert "margins" not in library.run("show", "Pool", "--members=false").stdout


def test_a_document_without_members_says_what_it_can(library):
    library.run("ops.hpp", "--base=n::Op", "--out=ops.json")
    result = library.run("show", "Op", "ops.json")
    assert result.stdout == "n::Op\n  ops.hpp:3\n  Skipped: it is abstract.\n"
    assert "extract with --members" in result.stderr
    library.run("merge", "ops.json", "--minimal", "--out=ops.json")
    result = library.run("show", "--derived-from=Unary", "ops.json")
    assert "Elu(float *alpha)" in result.stdout and "minimal" in result.stderr


def test_a_terminal_obeys_no_comment(project):
    op = {"name": "A", "doc": "a\033[2Jb"}
    project.write({"ops.json": json.dumps([{"format_version": 1, "ops": [op]}])})
    assert show(project, "A") == "A\n\n  a\ufffd[2Jb\n"
    assert show(project, "A", "--color=always").startswith("\033[1mA\033[0m\n")
