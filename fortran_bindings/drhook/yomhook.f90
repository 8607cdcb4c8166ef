! DrHook's module. Its contents are another's, so that a preloaded library replaces no symbol of fiat's yomhook.
module yomhook
  use ticktree_drhook, only: jphook, lhook, dr_hook, dr_hook_init, dr_hook_end
  implicit none
  public
end module yomhook
