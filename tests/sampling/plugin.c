#include "spin.h"

SPINNER(in_plugin)
