"""What the browser build is made from. Raising Pyodide means raising the two compiled wheels with it."""

from tools.packages import Package

PYTHON = "3.14"
WASM = "pyemscripten_2026_0_wasm32"
# These wheels carry a fallback in plain Python, which is all that is taken from them.
LINUX = "manylinux_2_28_x86_64"

PYODIDE = Package(
    "npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
ESBUILD = Package(
    "npm", "esbuild-wasm", "0.28.2", "61594de12ce998652be2aa0ab72dda54bfa49407fb37ee3464468a2aac306baa"
)
FFLATE = Package("npm", "fflate", "0.8.4", "fb742a2bbbd6a68afe814a60ae109e18433e2fee4a6a4980f3dec0141306c952")


def _wheel(name: str, version: str, platform: str, sha256: str) -> Package:
    return Package("pypi", name, version, sha256, (PYTHON, platform))


LIBRARIES = (
    _wheel(
        "annotated-types", "0.8.0", "any", "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0"
    ),
    _wheel("chardet", "7.8.0", "any", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    _wheel("et-xmlfile", "2.0.0", "any", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"),
    _wheel("jinja2", "3.1.6", "any", "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67"),
    _wheel("markupsafe", "3.0.4", LINUX, "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300"),
    _wheel("numpy", "2.6.0rc1", WASM, "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    _wheel("olefile", "0.47", "any", "543c7da2a7adadf21214938bb79c83ea12b473a4b6ee4ad4bf854e7715e13d1f"),
    _wheel("openpyxl", "3.1.5", "any", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"),
    _wheel("pydantic", "2.14.4", "any", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"),
    _wheel(
        "pydantic-core", "2.50.5", WASM, "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"
    ),
    _wheel("pypinyin", "0.55.0", "any", "d53b1e8ad2cdb815fb2cb604ed3123372f5a28c6f447571244aca36fc62a286f"),
    _wheel("rapidfuzz", "4.0.1", LINUX, "e56c75939e6f1cbe8b75032085a25ecdb781492acff61112f66dd7bf97df38ea"),
    _wheel(
        "typing-extensions",
        "4.16.0",
        "any",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    _wheel(
        "typing-inspection",
        "0.4.5",
        "any",
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
)
