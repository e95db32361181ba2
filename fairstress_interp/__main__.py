import sys

from fairstress_interp.cli import main

sys.exit(main())
