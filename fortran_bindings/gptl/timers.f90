! Starts and stops, as the external functions that GPTL's users link against.

integer function gptlstart(name)
  use, intrinsic :: iso_c_binding, only: c_size_t
  use ticktree_gptl_c_calls, only: c_start
  implicit none
  character(*), intent(in) :: name
  gptlstart = c_start(name, len(name, c_size_t))
end function

integer function gptlstop(name)
  use, intrinsic :: iso_c_binding, only: c_size_t
  use ticktree_gptl_c_calls, only: c_stop
  implicit none
  character(*), intent(in) :: name
  gptlstop = c_stop(name, len(name, c_size_t))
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

integer function gptlbarrier(fcomm, name)
  use ticktree_gptl_c_calls, only: c_barrier, c_string
  implicit none
  integer, intent(in) :: fcomm
  character(*), intent(in) :: name
  gptlbarrier = c_barrier(fcomm, c_string(name))
end function
