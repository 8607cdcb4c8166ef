! GPTL's constants and functions, for fixed and free form.
! gptl.h says what they mean.

! With 8-byte default integers, arguments and results would be misread.
! Such a build stops here, with an error that names the component.
      type gptl_width
        integer gptl_needs_4_byte_default_integers(1)
      end type
      integer, parameter :: gptl_words(bit_size(0)/32) = 0
      type(gptl_width) gptl_width_checked
      parameter (gptl_width_checked = gptl_width(gptl_words))

      include 'gptl_constants.inc'

      integer, external :: gptlsetoption
      integer, external :: gptlsetutr
      integer, external :: gptlinitialize
      integer, external :: gptlfinalize
      integer, external :: gptlenable
      integer, external :: gptldisable
      integer, external :: gptlreset
      integer, external :: gptlreset_timer
      integer, external :: gptlpr
      integer, external :: gptlpr_file
      integer, external :: gptl_papilibraryinit
      integer, external :: gptlevent_name_to_code
      integer, external :: gptlevent_code_to_name
      integer, external :: gptlstart
      integer, external :: gptlstop
      integer, external :: gptlinit_handle
      integer, external :: gptlstart_handle
      integer, external :: gptlstop_handle
      integer, external :: gptlstartstop_val
      integer, external :: gptlstamp
      integer, external :: gptlquery
      integer, external :: gptlget_wallclock
      integer, external :: gptlget_wallclock_latest
      integer, external :: gptlget_count
      integer, external :: gptlget_threadwork
      integer, external :: gptlget_eventvalue
      integer, external :: gptlget_nregions
      integer, external :: gptlget_regionname
      integer, external :: gptlget_memusage
      integer, external :: gptlget_procsiz
      integer, external :: gptlprint_memusage
      integer, external :: gptlnum_errors
      integer, external :: gptlnum_warn
