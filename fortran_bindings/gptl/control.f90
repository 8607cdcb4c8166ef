! Options, the life cycle, and the reports, as the external functions that GPTL's users link against.

integer function gptlsetoption(option, val)
  use ticktree_gptl_c_calls, only: c_setoption
  implicit none
  integer, intent(in) :: option, val
  gptlsetoption = c_setoption(option, val)
end function

integer function gptlsetutr(option)
  use ticktree_gptl_c_calls, only: c_setutr
  implicit none
  integer, intent(in) :: option
  gptlsetutr = c_setutr(option)
end function

integer function gptlinitialize()
  use ticktree_gptl_c_calls, only: c_initialize
  implicit none
  gptlinitialize = c_initialize()
end function

integer function gptlfinalize()
  use ticktree_gptl_c_calls, only: c_finalize
  implicit none
  gptlfinalize = c_finalize()
end function

integer function gptlenable()
  use ticktree_gptl_c_calls, only: c_enable
  implicit none
  gptlenable = c_enable()
end function

integer function gptldisable()
  use ticktree_gptl_c_calls, only: c_disable
  implicit none
  gptldisable = c_disable()
end function

integer function gptlreset()
  use ticktree_gptl_c_calls, only: c_reset
  implicit none
  gptlreset = c_reset()
end function

integer function gptlpr(procid)
  use ticktree_gptl_c_calls, only: c_pr
  implicit none
  integer, intent(in) :: procid
  gptlpr = c_pr(procid)
end function

integer function gptlpr_file(file)
  use ticktree_gptl_c_calls, only: c_pr_file, c_string
  implicit none
  character(*), intent(in) :: file
  gptlpr_file = c_pr_file(c_string(file))
end function

integer function gptlpr_summary(fcomm)
  use ticktree_gptl_c_calls, only: c_pr_summary_file, c_string
  implicit none
  integer, intent(in) :: fcomm
  gptlpr_summary = c_pr_summary_file(fcomm, c_string('timing.summary'))
end function

integer function gptlpr_summary_file(fcomm, name)
  use ticktree_gptl_c_calls, only: c_pr_summary_file, c_string
  implicit none
  integer, intent(in) :: fcomm
  character(*), intent(in) :: name
  gptlpr_summary_file = c_pr_summary_file(fcomm, c_string(name))
end function

integer function gptl_papilibraryinit()
  use ticktree_gptl_c_calls, only: c_papilibraryinit
  implicit none
  gptl_papilibraryinit = c_papilibraryinit()
end function

integer function gptlevent_name_to_code(str, code)
  use ticktree_gptl_c_calls, only: c_event_name_to_code, c_string
  implicit none
  character(*), intent(in) :: str
  integer, intent(inout) :: code
  gptlevent_name_to_code = c_event_name_to_code(c_string(str), code)
end function

integer function gptlevent_code_to_name(code, str)
  use ticktree_gptl_c_calls, only: c_event_code_to_name, pad_with_blanks
  implicit none
  integer, intent(in) :: code
  character(*), intent(inout) :: str
  integer, parameter :: papi_max_str_len = 128
  character(papi_max_str_len) :: found
  gptlevent_code_to_name = c_event_code_to_name(code, found)
  if (gptlevent_code_to_name /= 0) return
  call pad_with_blanks(found)
  str = found
end function
