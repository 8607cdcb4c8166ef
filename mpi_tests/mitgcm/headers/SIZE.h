!     timers.F needs no sizes.
