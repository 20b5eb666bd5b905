"""The linker keeps a layer from calling a later one. This keeps it from including one."""

import re

from harness import ROOT


def test_a_layer_includes_only_layers_that_it_links():
    allowed = {}
    build = (ROOT / "CMakeLists.txt").read_text()
    for name, words in re.findall(r"^jouseki_layer\((\w+)([^)]*)\)", build, re.MULTILINE):
        allowed[name] = {name, "jouseki"}.union(*(allowed.get(word, ()) for word in words.split()))
    assert allowed.keys() == {path.name for path in (ROOT / "src").iterdir() if path.is_dir()}
    for name, layers in allowed.items():
        for path in (ROOT / "src" / name).rglob("*.[ch]*"):
            assert set(re.findall(r'#include "(\w+)/', path.read_text())) <= layers, path


def test_public_headers_include_only_each_other():
    headers = list((ROOT / "include/jouseki").glob("*.h"))
    assert headers
    for path in headers:
        assert set(re.findall(r'#include ["<](\w+)/', path.read_text())) <= {"jouseki"}, path
