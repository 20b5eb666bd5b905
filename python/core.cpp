// jouseki._core: the library's arrays for Python. The package around it checks shapes and types,
// and makes the arrays that this fills. They come as plain buffers, so one build serves every
// NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "array/counts.h"
#include "array/variants.h"
#include "base/typed_error.h"
#include "board/openings.h"
#include "count/shapes.h"
#include "jouseki/version.h"
#include "rows/sample.h"
#include "select/counts.h"

namespace jouseki::array {
namespace {

namespace py = pybind11;

// The items of a contiguous array.
template <class Item>
std::span<Item> items(const py::buffer& array) {
  const py::buffer_info info = array.request(!std::is_const_v<Item>);
  if (info.itemsize != sizeof(Item) || PyBuffer_IsContiguous(info.view(), 'C') == 0) {
    throw py::value_error("the array must be contiguous, with items of the right size");
  }
  return {static_cast<Item*>(info.ptr), static_cast<std::size_t>(info.size)};
}

Lines lines_of(const py::buffer& points, int board) {
  const std::vector<py::ssize_t> shape = points.request().shape;
  return {Board(board), static_cast<std::size_t>(shape.at(0)), static_cast<int>(shape.at(1)),
          items<const Point>(points).data()};
}

void check_signals() {
  const py::gil_scoped_acquire lock;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// Its arguments are evaluated with the interpreter's lock, and the call is made without. No
// destructor may take the lock back, as that is where Python ends a daemon thread when it exits.
template <class Function, class... Arguments>
void unlocked(Function function, const Arguments&... arguments) {
  std::exception_ptr error;
  PyThreadState* thread = PyEval_SaveThread();
  try {
    std::invoke(function, arguments...);
  } catch (const std::exception&) {
    error = std::current_exception();
  }
  PyEval_RestoreThread(thread);
  if (error) std::rethrow_exception(error);
}

std::optional<Board> board_of(std::optional<int> size) {
  return size ? std::optional(Board(*size)) : std::nullopt;
}

Variants open_variants(const std::string& name, std::optional<int> moves,
                       std::optional<int> board) {
  return {select::Source::open(name, board_of(board)), moves};
}

tally::Tally tally_unlocked(const select::Source& source, const Choice& choice,
                            const Properties& by) {
  tally::Tally found;
  unlocked([&] { found = tally_of(source, choice, by, check_signals); });
  return found;
}

void sample(const Variants& variants, std::uint64_t seed, std::span<std::uint64_t> chosen) {
  std::ranges::copy(rows::draw_sample(variants.size(), chosen.size(), seed), chosen.begin());
}

// The file, and then its segments. They are bytes, as a file's name need not be UTF-8.
std::vector<py::bytes> paths_of(const Variants& variants) {
  std::vector<py::bytes> paths;
  for (const auto& path : variants.source().files()) paths.emplace_back(path.string());
  return paths;
}

py::object selection_of(const Variants& variants) {
  const auto text = variants.source().selection();
  return text ? py::object(py::bytes(*text)) : py::none();
}

// A message may quote a file's name, which need not be UTF-8.
void raise(PyObject* kind, const std::string& message) {
  const auto text = py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(message.c_str()));
  PyErr_SetObject(kind, text.ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const TypedError<result::NoResult>& error) {
    raise(PyExc_ValueError,
          std::string(error.what()) + "; if its run is unfinished, go on with 'jouseki resume'");
  } catch (const TypedError<select::TooManyToTally>& error) {
    raise(PyExc_ValueError,
          std::string(error.what()) +
              (error.by_a_run.empty()
                   ? "; narrow it with a smaller span or a longer position"
                   : "; give a run of 'jouseki enumerate --by " + to_string(error.by_a_run) + "'"));
  } catch (const InputError& error) {
    raise(PyExc_ValueError, error.what());
  } catch (const Error& error) {
    raise(PyExc_OSError, error.what());
  }
}

void bind_variants(py::module_& module) {
  using Buffer = const py::buffer&;
  using Self = const Variants&;
  static const Poll kPoll = check_signals;
  py::class_<Variants>(module, "Variants")
      .def(py::init(&open_variants))
      .def_property_readonly("rule", [](Self self) { return self.source().rule().to_string(); })
      .def_property_readonly("board", [](Self self) { return self.ending().board().size(); })
      .def_property_readonly("moves", [](Self self) { return self.ending().moves(); })
      .def_property_readonly("size", &Variants::size)
      .def_property_readonly("paths", paths_of)
      .def_property_readonly("selection", selection_of)
      .def_property_readonly("scored", [](Self self) { return self.source().scored(); })
      .def("read",
           [](Self self, std::uint64_t first, Buffer out) {
             unlocked(&Variants::read, self, first, kPoll, items<Point>(out));
           })
      .def("pick",
           [](Self self, Buffer indexes, Buffer out) {
             unlocked(&Variants::pick, self, items<const std::uint64_t>(indexes), kPoll,
                      items<Point>(out));
           })
      .def("find_rows",
           [](Self self, Buffer points, Buffer out) {
             unlocked(&Variants::find_rows, self, lines_of(points, self.ending().board().size()),
                      kPoll, items<std::int64_t>(out));
           })
      .def("read_rows",
           [](Self self, Buffer out) {
             unlocked(&Variants::read_rows, self, kPoll, items<std::uint64_t>(out));
           })
      .def("read_scores",
           [](Self self, Buffer out) {
             unlocked(&Variants::read_scores, self, kPoll, items<std::int32_t>(out));
           })
      .def("sample", [](Self self, std::uint64_t seed, Buffer out) {
        unlocked(sample, self, seed, items<std::uint64_t>(out));
      });
}

void bind_lines(py::module_& module) {
  using Buffer = const py::buffer&;
  static const Poll kPoll = check_signals;
  module.def("parse", [](const std::string& text, int board) {
    const Position position = Position::parse(text, Board(board));
    return std::vector(position.moves().begin(), position.moves().end());
  });
  module.def("to_text", [](Buffer points, int board) {
    const Lines lines = lines_of(points, board);
    std::vector<std::string> texts(lines.size);
    unlocked(to_text, lines, kPoll, std::span(texts));
    return texts;
  });
  module.def("canonical", [](Buffer points, int board, Buffer out) {
    unlocked(canonical, lines_of(points, board), kPoll, items<Point>(out));
  });
  module.def("values", [](Buffer points, int board, const std::string& property, Buffer out) {
    unlocked(values, lines_of(points, board), property_named(property).value(), kPoll,
             items<std::uint8_t>(out));
  });
  module.def("openings",
             [](Buffer points, int board, const std::optional<std::string>& rule, Buffer out) {
               unlocked(array::openings, lines_of(points, board),
                        rule ? std::optional(Rule::parse(*rule, Board(board))) : std::nullopt,
                        kPoll, items<std::uint32_t>(out));
             });
}

void bind_counts(py::module_& module) {
  using Text = const std::optional<std::string>&;
  using Number = std::optional<int>;
  module.def("count",
             [](const std::string& rule, int board, Text opening, Text after, Number span) {
               const select::Source source(Rule::parse(rule, Board(board)));
               return tally_unlocked(source, {opening, after, span}, {}).variants();
             });
  module.def("shapes", [](const std::string& rule, int board) {
    return counting::count_shapes(Rule::parse(rule, Board(board)));
  });
  module.def("tally", [](const std::string& name, Number board, Text names, Text opening,
                         Text after, Number span) {
    // As in count(), the name of a rule means the rule, whatever folders there are.
    const auto rule = select::rule_named(name, board_of(board));
    const auto source = rule ? select::Source(*rule) : select::Source::open(name, board_of(board));
    Properties by = source.file() != nullptr ? source.file()->tallied() : Properties();
    if (names || by.empty()) by = parse_properties(names.value_or(""));
    const tally::Tally found = tally_unlocked(source, {opening, after, span}, by);
    return std::pair(found.columns(), found.cells());
  });
}

void bind(py::module_& module) {
  result::hdf5::read_with_default_locking();  // as h5py does
  py::register_local_exception_translator(translate);
  std::vector<std::string_view> codes;
  for (const Opening& opening : board::openings()) codes.push_back(opening.code);
  module.attr("OPENINGS") = codes;
  module.attr("MAX_MOVES") = kMaxMoves;
  module.attr("NO_SCORE") = result::kNoScore;
  module.attr("VERSION") = version();
  module.def("points", [](int board) { return Board(board).points(); });
  bind_counts(module);
  bind_variants(module);
  bind_lines(module);
}

}  // namespace
}  // namespace jouseki::array

PYBIND11_MODULE(_core, module) { jouseki::array::bind(module); }
