"""Compiles the solver's kernel into the wheel, or leaves it interpreted if that cannot be done.

FLOWERTUI_KERNEL chooses otherwise: `interpreted` compiles nothing, `compiled` fails rather than
carry on without, and `checked` does the same with bounds and overflow checks switched on.

The kernel uses only CPython's stable ABI (abi3), so one wheel serves every CPython from 3.11 on.
A Python that lacks that ABI, such as a free-threaded one, gets a wheel for its own version.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

KERNEL = Path("flowertui/solver/kernel")
# Cython's own support code, built once rather than into each module.
SHARED = "flowertui.solver.kernel.cython_support"
CHOICES = ("", "interpreted", "compiled", "checked")
HAS_ABI3 = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
# Both name the oldest Python that `requires-python` allows.
ABI3_TAG = "cp311-abi3"
ABI3_MACRO = ("Py_LIMITED_API", "0x030B0000")


class KernelHook(BuildHookInterface):
    """This build hook compiles the kernel in a temporary folder, and adds it to the wheel."""

    _scratch: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        choice = os.environ.get("FLOWERTUI_KERNEL", "")
        if choice not in CHOICES:
            raise SystemExit(f"FLOWERTUI_KERNEL must be one of {', '.join(CHOICES[1:])}")
        # A compiled file would hide each later edit of its source, so none is ever left in the
        # checkout, and an editable install has none.
        if version == "editable" or choice == "interpreted":
            return
        self._scratch = scratch = Path(tempfile.mkdtemp())
        shutil.copytree(Path(self.root, "flowertui"), scratch / "flowertui")
        if subprocess.run([sys.executable, __file__, choice], cwd=scratch).returncode:
            shutil.rmtree(scratch)
            if choice:
                raise SystemExit("The solver's kernel did not compile.")
            self.app.display_warning("The solver's kernel did not compile; it will be interpreted.")
            return
        for module in (scratch / "built" / KERNEL).iterdir():
            # Python 3.15 puts the platform after `.abi3`, where no older Python would look for it.
            name = re.sub(r"\.abi3-.*\.so$", ".abi3.so", module.name)
            build_data["force_include"][str(module)] = (KERNEL / name).as_posix()
        build_data.update(pure_python=False, infer_tag=True)
        if HAS_ABI3:
            _, _, platform = self.build_config.builder.get_best_matching_tag().split("-")
            build_data["tag"] = f"{ABI3_TAG}-{platform}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)


def compile_kernel(*, checked: bool) -> None:
    """Build each module that has a `.pxd` file, from the current folder into `built`."""
    from Cython.Build import cythonize
    from setuptools import Extension, setup

    sources = {SHARED: KERNEL / "cython_support.c"}
    for types in sorted(KERNEL.glob("*.pxd")):
        sources[".".join(types.with_suffix("").parts)] = types.with_suffix(".py")
    options = {
        "extra_compile_args": [] if os.name == "nt" else ["-O2", "-g0"],
        "py_limited_api": HAS_ABI3,
        "define_macros": [ABI3_MACRO] if HAS_ABI3 else [],
    }
    modules = cythonize(
        [Extension(name, [str(path)], **options) for name, path in sources.items()],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,  # to Cython, `int` would mean a Python object
            "infer_types": True,
            "auto_pickle": False,
            "binding": False,
            # Searches share only constant tables. Without this, loading the kernel turns the GIL
            # back on, with a warning.
            "freethreading_compatible": True,
            "cdivision": True,
            "wraparound": False,
            "boundscheck": checked,
            "initializedcheck": checked,
            "nonecheck": checked,
            "overflowcheck": checked,
        },
    )
    arguments = ["-q", "build_ext", "--build-lib", "built", "-j", str(os.cpu_count() or 1)]
    setup(name="kernel", packages=[], ext_modules=modules, script_args=arguments)


if __name__ == "__main__":
    compile_kernel(checked=sys.argv[1:] == ["checked"])
