! The external functions of GPTL 8 that the fork under perf_mod lacks, or has with other arguments.

integer function gptlreset_timer(name)
  use ticktree_gptl_c_calls, only: c_reset_timer, c_string
  implicit none
  character(*), intent(in) :: name
  gptlreset_timer = c_reset_timer(c_string(name))
end function

integer function gptlinit_handle(name, handle)
  use ticktree_gptl_c_calls, only: c_init_handle, c_string
  implicit none
  character(*), intent(in) :: name
  integer, intent(inout) :: handle
  gptlinit_handle = c_init_handle(c_string(name), handle)
end function

integer function gptlstart_handle(name, handle)
  use, intrinsic :: iso_c_binding, only: c_size_t
  use ticktree_gptl_c_calls, only: c_start_handle
  implicit none
  character(*), intent(in) :: name
  integer, intent(inout) :: handle
  gptlstart_handle = c_start_handle(name, len(name, c_size_t), handle)
end function

integer function gptlstop_handle(name, handle)
  use, intrinsic :: iso_c_binding, only: c_size_t
  use ticktree_gptl_c_calls, only: c_stop_handle
  implicit none
  character(*), intent(in) :: name
  integer, intent(in) :: handle
  gptlstop_handle = c_stop_handle(name, len(name, c_size_t), handle)
end function

integer function gptlstartstop_val(name, value)
  use ticktree_gptl_c_calls, only: c_startstop_val, c_string
  implicit none
  character(*), intent(in) :: name
  double precision, intent(in) :: value
  gptlstartstop_val = c_startstop_val(c_string(name), value)
end function

integer function gptlget_wallclock_latest(name, t, value)
  use ticktree_gptl_c_calls, only: c_get_wallclock_latest, c_string
  implicit none
  character(*), intent(in) :: name
  integer, intent(in) :: t
  double precision, intent(inout) :: value
  gptlget_wallclock_latest = c_get_wallclock_latest(c_string(name), t, value)
end function

integer function gptlget_count(name, t, count)
  use ticktree_gptl_c_calls, only: c_get_count, c_string
  implicit none
  character(*), intent(in) :: name
  integer, intent(in) :: t
  integer, intent(inout) :: count
  gptlget_count = c_get_count(c_string(name), t, count)
end function

integer function gptlget_threadwork(name, maxwork, imbal)
  use ticktree_gptl_c_calls, only: c_get_threadwork, c_string
  implicit none
  character(*), intent(in) :: name
  double precision, intent(inout) :: maxwork, imbal
  gptlget_threadwork = c_get_threadwork(c_string(name), maxwork, imbal)
end function

integer function gptlget_memusage(rss)
  use ticktree_gptl_c_calls, only: c_get_memusage
  implicit none
  real, intent(inout) :: rss
  gptlget_memusage = c_get_memusage(rss)
end function

integer function gptlget_procsiz(procsiz, rss)
  use ticktree_gptl_c_calls, only: c_get_procsiz
  implicit none
  real, intent(inout) :: procsiz, rss
  gptlget_procsiz = c_get_procsiz(procsiz, rss)
end function

integer function gptlnum_errors()
  use ticktree_gptl_c_calls, only: c_num_errors
  implicit none
  gptlnum_errors = c_num_errors()
end function

integer function gptlnum_warn()
  use ticktree_gptl_c_calls, only: c_num_warn
  implicit none
  gptlnum_warn = c_num_warn()
end function
