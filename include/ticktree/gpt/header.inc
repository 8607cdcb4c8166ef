! The options of gpt.h, for fixed and free form. The functions are not
! declared, since programs declare them or call them as subroutines.

      integer, parameter :: usrsys = 1
      integer, parameter :: wall = 2
      integer, parameter :: pcl_start = 3
      integer, parameter :: pcl_l1dcache_miss = 4
      integer, parameter :: pcl_l2cache_miss = 5
      integer, parameter :: pcl_cycles = 6
      integer, parameter :: pcl_elapsed_cycles = 7
      integer, parameter :: pcl_fp_instr = 8
      integer, parameter :: pcl_loadstore_instr = 9
      integer, parameter :: pcl_instr = 10
      integer, parameter :: pcl_stall = 11
      integer, parameter :: pcl_end = 12
