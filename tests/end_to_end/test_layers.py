"""The linker keeps a layer from calling a later one. This keeps it from including one."""

import re

from harness import ROOT


def allowed_layers():
    """For each layer, those that it links, however indirectly."""
    allowed = {}
    build = (ROOT / "CMakeLists.txt").read_text()
    for name, words in re.findall(r"^jouseki_layer\((\w+)([^)]*)\)", build, re.MULTILINE):
        allowed[name] = {name, "jouseki"}.union(*(allowed.get(word, ()) for word in words.split()))
    return allowed


def test_a_layer_includes_only_layers_that_it_links():
    allowed = allowed_layers()
    assert allowed.keys() == {path.name for path in (ROOT / "src").iterdir() if path.is_dir()}
    for name, layers in allowed.items():
        for path in (ROOT / "src" / name).rglob("*.[ch]*"):
            assert set(re.findall(r'#include "(\w+)/', path.read_text())) <= layers, path


def test_public_headers_include_only_each_other():
    headers = list((ROOT / "include/jouseki").glob("*.h"))
    assert headers
    for path in headers:
        assert set(re.findall(r'#include ["<](\w+)/', path.read_text())) <= {"jouseki"}, path


def test_each_layer_has_a_namespace_of_its_own():
    # `count` is a public function, and C++ has reserved the other two words.
    renamed = {"count": "counting", "import": "importing", "export": "exporting"}
    headers = list((ROOT / "src").glob("*/**/*.h"))
    assert headers
    for path in headers:
        layer = path.relative_to(ROOT / "src").parts[0]
        opened = re.findall(r"^namespace jouseki(?:::(?:inline )?(\w+))?", path.read_text(), re.M)
        assert set(opened) == {renamed.get(layer, layer)}, path


def names_flags(path):
    texts = re.findall(r'"(?:[^"\\\n]|\\.)*"', re.sub(r"//.*", "", path.read_text()))
    return any(re.search(r"--[a-z]|jouseki (rules|enumerate|resume|rate)", t) for t in texts)


def test_only_the_command_line_layer_names_flags_and_commands():
    paths = [path for path in (ROOT / "src").glob("*/**/*.[ch]*") if path.suffix != ".css"]
    assert {path.relative_to(ROOT / "src").parts[0] for path in paths if names_flags(path)} == {
        "cli"
    }


def test_a_run_knows_no_engine_and_a_game_no_file_format():
    allowed = allowed_layers()
    assert {"engine", "run"} <= allowed["scoring"] and "engine" not in allowed["verify"]
    assert {"io", "result"} <= allowed["import"] and not {"io", "result"} & allowed["game"]
