subroutine by_free_form_include()
  implicit none
  include 'gptl.inc'
  include 'gptlmpi.inc'
  if (gptlstartstop_val('free', 1d0) /= 0) error stop 'startstop_val'
end subroutine
