! The fork's external functions, beside the module, from fixed form.
      program externals
      use perf_mod
      implicit none
      include 'gptl.inc'
      integer(selected_int_kind(18)) :: handle = 0, wide(5) = -1
      integer :: kib(5) = -1, unit, status

      call t_initf('missing', LogPrint=.false., LogUnit=17)
      call t_getLogUnit(unit)
      if (unit /= 17) error stop 'log unit'
      if (gptlprefix_set('f:  ') /= 0) error stop 'prefix'
      if (gptlstart_handle('one  ', handle) /= 0) error stop 'start'
      call t_stopf('one')
      if (gptlprefix_unset() /= 0) error stop 'no prefix'
      if (gptlstartstop_vals('two', 1d0, 2) /= 0) error stop 'values'
      call t_disablef()
      if (gptlstart('hidden') /= 0) error stop 'disabled'
      call t_enablef()
      status = gptlget_memusage(kib(1), kib(2), kib(3), kib(4), kib(5))
      if (status /= 0 .or. any(kib < 0)) error stop 'sizes'
      status = gptlget_memusage64(wide(1), wide(2), wide(3), wide(4),
     &                            wide(5))
      if (status /= 0 .or. any(wide < 0)) error stop 'wide sizes'
      call t_prf()
      end program
