! The constants of gptl.h, for gptl.inc and the module gptl.

      integer, parameter :: GPTLsync_mpi = 0
      integer, parameter :: GPTLwall = 1
      integer, parameter :: GPTLcpu = 2
      integer, parameter :: GPTLabort_on_error = 3
      integer, parameter :: GPTLoverhead = 4
      integer, parameter :: GPTLdepthlimit = 5
      integer, parameter :: GPTLverbose = 6
      integer, parameter :: GPTLpercent = 9
      integer, parameter :: GPTLpersec = 10
      integer, parameter :: GPTLmultiplex = 11
      integer, parameter :: GPTLdopr_preamble = 12
      integer, parameter :: GPTLdopr_threadsort = 13
      integer, parameter :: GPTLdopr_multparent = 14
      integer, parameter :: GPTLdopr_collision = 15
      integer, parameter :: GPTLprint_method = 16
      integer, parameter :: GPTLdopr_memusage = 27
      integer, parameter :: GPTLtablesize = 50
      integer, parameter :: GPTLmaxthreads = 51
      integer, parameter :: GPTLonlyprint_rank0 = 52
      integer, parameter :: GPTLmem_growth = 53
      integer, parameter :: GPTL_IPC = 17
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
      integer, parameter :: GPTLplacebo = 7

      integer, parameter :: GPTLfirst_parent = 1
      integer, parameter :: GPTLlast_parent = 2
      integer, parameter :: GPTLmost_frequent = 3
      integer, parameter :: GPTLfull_tree = 4
