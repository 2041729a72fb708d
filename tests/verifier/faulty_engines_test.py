"""The real verifier must fail the real engine once a fault is planted in it."""

from xml.etree import ElementTree

from harness import BUILD, TOYS, VerifierTest, first_token

LINEAR = "motion.linear.pc_precision"

# A fault of faulty_solver.cpp, a study of one method, and claims of it that must fail.
SOLVER_FAULTS = [
    ("blind", "rk4.crossings", {"all"}),
    ("either_direction", "rk4.event_rules", {"directions", "leaving"}),
    ("fast_rate", "dormand_prince_853.order", {"state"}),
    ("fast_rate", "dormand_prince_853.published", {"figures"}),
    ("fast_rate", "dormand_prince_853.rounding", {"state", "sample"}),
    ("miscounts", "rk4.step_rules", {"evaluations", "on_step"}),
    ("no_breakpoints", "rk4.step_rules", {"breakpoints", "fixed_steps"}),
    ("no_step_limits", "dormand_prince_54.step_rules",
     {"default_limits", "first_step", "longest_step"}),
    ("one_tolerance", "dormand_prince_54.control", {"decision", "report"}),
    ("outputs_change_steps", "rk4.step_rules", {"same_steps"}),
    ("raised_surface", "rk4.crossings", {"on_surface", "time"}),
    ("reversed_events", "rk4.event_rules", {"ties", "terminal_tie"}),
    ("rough_samples", "rk4.dense_output", {"accurate", "order"}),
    ("silent_accumulation", "rk4.event_rules", {"turned_back"}),
    ("small_estimate", "dormand_prince_54.global_error", {"near"}),
    ("stuck_tolerance", "dormand_prince_54.tolerance", {"accurate", "proportional"}),
    ("timid_steps", "dormand_prince_853.tolerance", {"cost", "thrift"}),
]


class FaultyEngines(VerifierTest):
    program = BUILD / "math-engine-verify"

    def failed_claims(self, engine: str, only: str, **environment: str) -> set[str]:
        """Also checks that the failure replays, and that the sound engine passes that case."""
        faulty = ("--engine", str(TOYS / f"lib{engine}.so"))
        printed = self.call(1, "run", *faulty, "--profile", "quick", "--only", only, **environment)
        self.assertIn("VIOLATED", self.call(1, "replay", first_token(printed), *faulty,
                                            **environment))
        self.call(0, "replay", first_token(printed))
        suites = ElementTree.fromstring(self.text("math-engine-report/junit.xml"))
        return {case.attrib["name"] for case in suites.findall(".//testcase[failure]")}

    def test_the_wrapper_itself_is_no_fault(self) -> None:
        self.call(0, "run", "--engine", str(TOYS / "libfaulty_linear.so"), "--profile", "quick",
                  "--only", LINEAR)
        self.call(0, "run", "--engine", str(TOYS / "libfaulty_solver.so"), "--profile", "quick",
                  "--only", "ode.*_rules.*")

    def test_a_bound_that_is_too_small(self) -> None:
        failed = self.failed_claims("faulty_linear", LINEAR, LINEAR_FAULT="small_bound")
        self.assertIn("bound_true", failed)
        self.assertNotIn("untouched", failed)

    def test_a_write_before_failing(self) -> None:
        failed = self.failed_claims("faulty_linear", LINEAR, LINEAR_FAULT="writes_before_failing")
        self.assertIn("untouched", failed)
        self.assertNotIn("bound_true", failed)

    def test_an_rk4_weight_that_is_wrong_in_its_eleventh_digit(self) -> None:
        failed = self.failed_claims("faulty_rk4", "dynamics.rigid.rk4.rounding")
        self.assertLessEqual({"position", "velocity"}, failed)

    def test_a_weight_of_method_6_that_is_wrong_in_its_twelfth_digit(self) -> None:
        for study in ("dynamics.rigid.dormand_prince_853", "trajectory.dormand_prince_853"):
            self.assertLessEqual({"position", "velocity", "orientation", "spin"},
                                 self.failed_claims("faulty_853", f"{study}.rounding"))

    def test_faults_in_the_general_solver(self) -> None:
        for fault, study, claims in SOLVER_FAULTS:
            with self.subTest(fault=fault, study=study):
                self.assertLessEqual(
                    claims, self.failed_claims("faulty_solver", f"ode.{study}", SOLVER_FAULT=fault))

    def test_other_bits_fail_only_the_version_whose_bits_are_recorded(self) -> None:
        self.assertEqual(
            self.failed_claims("faulty_linear", "same_bits.queries", LINEAR_FAULT="other_bits"),
            {"recorded"})

        run = ("run", "--engine", str(TOYS / "libfaulty_linear.so"), "--profile", "quick",
               "--only", "same_bits.queries", "--only", "contract.long_tables", "--out")
        self.call(0, *run, "now")
        for version in ("99.0.0", "a-fork"):
            self.call(0, *run, "later", LINEAR_FAULT="other_bits", PRETENDED_VERSION=version)
            self.assertIn("same_bits.queries: no longer in the engine's version",
                          self.call(0, "compare", "now/report.json", "later/report.json"))
