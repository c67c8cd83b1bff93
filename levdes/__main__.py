import sys

from levdes.cli import main

sys.exit(main())
