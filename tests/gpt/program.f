C     Works for 0.05 s of CPU time in a timer, as a model of 2001 would.
      program model
      implicit none
      include 'gpt.inc'
      integer t_setoptionf, t_initializef, t_startf, t_stopf
      integer t_stampf, t_resetf, t_prf
      character(40) name
      double precision now, usr, sys, usr0, sys0

      print *, 'cycles', t_setoptionf(pcl_cycles, 1)
      if (t_initializef() .ne. 0) error stop 'initialize'
      if (t_setoptionf(wall, 0) .ne. -1) error stop 'setoption'
      name = 'work'
      if (t_startf(name) .ne. 0) error stop 'start'
      if (t_resetf() .ne. 0) error stop 'reset'
      if (t_startf('work'//char(0)) .ne. 0) error stop 'second start'
      if (t_stampf(now, usr0, sys0) .ne. 0) error stop 'stamp'
      do
         if (t_stampf(now, usr, sys) .ne. 0) error stop 'stamp'
         if (usr + sys .gt. usr0 + sys0 + 0.05) exit
      end do
      if (t_stopf(name) .ne. 0) error stop 'stop'
      if (t_prf(1000) .ne. 0) error stop 'pr'
      end
