! The external functions of the fork that GPTL 8 lacks, or has with other arguments.

integer function gptlprefix_set(prefix)
  use ticktree_perfmod_c_calls, only: c_prefix_set
  implicit none
  character(*), intent(in) :: prefix
  gptlprefix_set = c_prefix_set(prefix, len(prefix))
end function

integer function gptlprefix_unset()
  use ticktree_perfmod_c_calls, only: c_prefix_unset
  implicit none
  gptlprefix_unset = c_prefix_unset()
end function

integer function gptlstart_handle(name, handle)
  use, intrinsic :: iso_c_binding, only: c_intptr_t, c_size_t
  use ticktree_gptl_c_calls, only: c_start
  implicit none
  character(*), intent(in) :: name
  integer(c_intptr_t), intent(in) :: handle
  gptlstart_handle = c_start(name, len(name, c_size_t))
end function

integer function gptlstop_handle(name, handle)
  use, intrinsic :: iso_c_binding, only: c_intptr_t, c_size_t
  use ticktree_gptl_c_calls, only: c_stop
  implicit none
  character(*), intent(in) :: name
  integer(c_intptr_t), intent(in) :: handle
  gptlstop_handle = c_stop(name, len(name, c_size_t))
end function

integer function gptlstartstop_vals(name, seconds, calls)
  use ticktree_perfmod_c_calls, only: c_startstop_vals
  implicit none
  character(*), intent(in) :: name
  double precision, intent(in) :: seconds
  integer, intent(in) :: calls
  gptlstartstop_vals = c_startstop_vals(name, len(name), seconds, calls)
end function

integer function gptlprint_mode_query()
  use ticktree_perfmod_c_calls, only: c_print_mode_query
  implicit none
  gptlprint_mode_query = c_print_mode_query()
end function

integer function gptlprint_mode_set(mode)
  use ticktree_perfmod_c_calls, only: c_print_mode_set
  implicit none
  integer, intent(in) :: mode
  gptlprint_mode_set = c_print_mode_set(mode)
end function

integer function gptlquerycounters(name, t, counts)
  use ticktree_gptl_c_calls, only: c_string
  use ticktree_perfmod_c_calls, only: c_long_long, c_querycounters
  implicit none
  character(*), intent(in) :: name
  integer, intent(in) :: t
  integer(c_long_long), intent(inout) :: counts(*)
  gptlquerycounters = c_querycounters(c_string(name), t, counts)
end function

integer function gptlget_memusage(size, rss, share, text, datastack)
  use ticktree_perfmod_c_calls, only: c_get_sizes
  implicit none
  integer, intent(inout) :: size, rss, share, text, datastack
  gptlget_memusage = c_get_sizes(size, rss, share, text, datastack)
end function

integer function gptlget_memusage64(size, rss, share, text, datastack)
  use ticktree_perfmod_c_calls, only: c_get_sizes64, c_long_long
  implicit none
  integer(c_long_long), intent(inout) :: size, rss, share, text, datastack
  gptlget_memusage64 = c_get_sizes64(size, rss, share, text, datastack)
end function
