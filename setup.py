"""Has CMake build the Python package's extension, so that the engine gets its usual flags."""

import os
import re
import shutil
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        if shutil.which("cmake") is None:
            sys.exit("math_engine is built with CMake 3.21 or later, and there is none on PATH")
        module = Path(self.get_ext_fullpath(extension.name)).resolve()
        jobs = os.environ.get("MATH_ENGINE_JOBS", str(os.cpu_count() or 1))
        self.spawn(["cmake", "-S", str(ROOT / "python"), "-B", self.build_temp,
                    "-DCMAKE_BUILD_TYPE=Release", f"-DPython_EXECUTABLE={sys.executable}",
                    f"-Dpybind11_ROOT={pybind11.get_cmake_dir()}",
                    f"-DCMAKE_LIBRARY_OUTPUT_DIRECTORY_RELEASE={module.parent}",
                    f"-DMATH_ENGINE_WERROR={os.environ.get('MATH_ENGINE_WERROR', 'OFF')}"])
        self.spawn(["cmake", "--build", self.build_temp, "--config", "Release", "--parallel", jobs])


setup(version=re.findall(r"project\(math_engine VERSION (\S+)",
                         (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0],
      ext_modules=[Extension("math_engine._native", sources=[])],
      cmdclass={"build_ext": BuildWithCMake})
