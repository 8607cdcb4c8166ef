"""The step and its length, which the drop-in supplies from the model's timer and its file "data"."""

import harness
from timer_blocks import Case

STEP = '"FORWARD_STEP        [MAIN_DO_LOOP]"'
SCRIPT = f'START {STEP}; START HALO; PASS 100; STOP HALO; STOP {STEP};' * 3
OTHERS = ("# deltaT=1.,\n &PARM01\n it='&PARM03 deltaT=2. /',\n &\n\nIt's prose\n"
          " &PARM03\n%s\n &\n &PARM04\n deltaT=3.\n &\n")


class TimeStep(Case):
    def seconds(self, content, **settings):
        (self.folder / "data").write_bytes(content.encode())
        self.warnings = self.play(SCRIPT, env=settings).stderr
        self.assertEqual(self.summary()["steps"]["count"], 3)
        return self.summary().get("throughput", {}).get("step_length_us", 0) / 1e6

    def test_the_clock_has_the_models_defaults(self):
        for lines in (
            " deltaTmom=60., deltaTtracer=90., deltaT=30., deltaTClock=1200.,",
            " deltaTMom=60.\n deltaTtracer=90.\n DELTAT = 1.2D3\n deltaTClock=0.d0",
            " deltaTMom=60., dTtracerLev = 12*1200., 3*2400., deltaTFreeSurf=5.",
            " dTtracerLev( 1:2 ) = 1200. 1800., dTtracerLev(3)=60.",
            " deltaTFreeSurf=5.,deltaTMom=60.,deltaTtracer=\n  +1200,",
            " deltaTFreeSurf=5., deltaTMom=1200., deltaT=,",
            "#deltaT=5.,\n deltaT=60., deltaT=1200., ! was deltaT=7. / it's fine\n pickupSuff='a/b deltaT=8.',",
        ):
            with self.subTest(lines):
                self.assertEqual((self.seconds(OTHERS % lines), self.warnings), (1200, ""))
        self.assertEqual(self.seconds("\ufeff$parm03\r\n\tdeltat=1200\r\n$END\r\n"), 1200)
        self.assertEqual(self.seconds("&PARM03 deltaT=1200./"), 1200)
        self.assertAlmostEqual(self.summary()["throughput"]["sypd"], 1200 / 365 / 0.1)

    def test_a_doubtful_length_gives_no_throughput(self):
        for content in (OTHERS % " deltaT=1200,5", OTHERS % " deltaT=60., deltaTClock=1d", OTHERS % " deltaT=-5.",
                        OTHERS % " nIter0=0", " &PARM03\n deltaT=12", "deltaT=1200."):
            with self.subTest(content):
                self.assertEqual(self.seconds(content), 0)
                self.assertIn("set TICKTREE_STEP_LENGTH", self.warnings)

    def test_the_users_settings_hold(self):
        data = OTHERS % " deltaT=1200."
        self.assertEqual(self.seconds(data, TICKTREE_STEP_LENGTH="1h"), 3600)
        self.assertEqual(self.seconds(data, TICKTREE_STEP="forward_step"), 1200)
        self.assertEqual(self.seconds(data, TICKTREE_STEP="halo"), 0)

    def test_other_models_get_neither(self):
        (self.folder / "data").write_text(OTHERS % " deltaT=1200.")
        self.assertEqual(self.play("START FORWARD_STEP_2; STOP FORWARD_STEP_2").stderr, "")
        self.assertNotIn("steps", self.summary())


harness.main()
