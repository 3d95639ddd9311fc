import sys

from tflint_py.cli import console

if __name__ == "__main__":
    sys.exit(console())
