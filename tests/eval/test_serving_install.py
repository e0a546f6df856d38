import subprocess
import sys


def test_the_suites_load_without_the_extras():
    """A module set to None cannot be imported, as if it were not installed."""
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['torch', 'onnx', 'hassil', 'sacrebleu']));"
        "from eval.catalogue import quick_sets; print(quick_sets())"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "('goals', 'starter'" in result.stdout, result.stderr
