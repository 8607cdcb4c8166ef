! The constants and functions of perf_mod's fork of GPTL, for fixed and
! free form. gptl.h says what they mean.

! With 8-byte default integers, arguments and results would be misread.
! Such a build stops here, with an error that names the component.
      type gptl_width
        integer gptl_needs_4_byte_default_integers(1)
      end type
      integer, parameter :: gptl_words(bit_size(0)/32) = 0
      type(gptl_width) gptl_width_checked
      parameter (gptl_width_checked = gptl_width(gptl_words))

      integer, parameter :: GPTLsync_mpi = 0
      integer, parameter :: GPTLwall = 1
      integer, parameter :: GPTLcpu = 2
      integer, parameter :: GPTLabort_on_error = 3
      integer, parameter :: GPTLoverhead = 4
      integer, parameter :: GPTLdepthlimit = 5
      integer, parameter :: GPTLverbose = 6
      integer, parameter :: GPTLnarrowprint = 7
      integer, parameter :: GPTLpercent = 9
      integer, parameter :: GPTLpersec = 10
      integer, parameter :: GPTLmultiplex = 11
      integer, parameter :: GPTLdopr_preamble = 12
      integer, parameter :: GPTLdopr_threadsort = 13
      integer, parameter :: GPTLdopr_multparent = 14
      integer, parameter :: GPTLdopr_collision = 15
      integer, parameter :: GPTLprint_method = 16
      integer, parameter :: GPTLprofile_ovhd = 27
      integer, parameter :: GPTLdopr_quotes = 28
      integer, parameter :: GPTLprint_mode = 50
      integer, parameter :: GPTLtablesize = 51
      integer, parameter :: GPTLmaxthreads = 52
      integer, parameter :: GPTL_IPC = 17
      integer, parameter :: GPTL_CI = 18
      integer, parameter :: GPTL_FPC = 19
      integer, parameter :: GPTL_FPI = 20
      integer, parameter :: GPTL_LSTPI = 21
      integer, parameter :: GPTL_DCMRT = 22
      integer, parameter :: GPTL_LSTPDCM = 23
      integer, parameter :: GPTL_L2MRT = 24
      integer, parameter :: GPTL_LSTPL2M = 25
      integer, parameter :: GPTL_L3MRT = 26
      integer, parameter :: GPTLgettimeofday = 1
      integer, parameter :: GPTLnanotime = 2
      integer, parameter :: GPTLread_real_time = 3
      integer, parameter :: GPTLmpiwtime = 4
      integer, parameter :: GPTLclockgettime = 5
      integer, parameter :: GPTLpapitime = 6
      integer, parameter :: GPTLfirst_parent = 1
      integer, parameter :: GPTLlast_parent = 2
      integer, parameter :: GPTLmost_frequent = 3
      integer, parameter :: GPTLfull_tree = 4
      integer, parameter :: GPTLprint_write = 1
      integer, parameter :: GPTLprint_append = 2

      integer, external :: gptlsetoption
      integer, external :: gptlsetutr
      integer, external :: gptlinitialize
      integer, external :: gptlfinalize
      integer, external :: gptlenable
      integer, external :: gptldisable
      integer, external :: gptlprefix_set
      integer, external :: gptlprefix_unset
      integer, external :: gptlstart
      integer, external :: gptlstop
      integer, external :: gptlstart_handle
      integer, external :: gptlstop_handle
      integer, external :: gptlstartstop_vals
      integer, external :: gptlstamp
      integer, external :: gptlreset
      integer, external :: gptlprint_mode_query
      integer, external :: gptlprint_mode_set
      integer, external :: gptlpr
      integer, external :: gptlpr_file
      integer, external :: gptlpr_summary
      integer, external :: gptlpr_summary_file
      integer, external :: gptlbarrier
      integer, external :: gptlquery
      integer, external :: gptlquerycounters
      integer, external :: gptlget_wallclock
      integer, external :: gptlget_eventvalue
      integer, external :: gptlget_nregions
      integer, external :: gptlget_regionname
      integer, external :: gptlget_memusage
      integer, external :: gptlget_memusage64
      integer, external :: gptlprint_memusage
      integer, external :: gptl_papilibraryinit
      integer, external :: gptlevent_name_to_code
      integer, external :: gptlevent_code_to_name
