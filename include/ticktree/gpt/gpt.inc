! The name that some models have for header.inc.

      include 'header.inc'
