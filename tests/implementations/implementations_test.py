"""`run --contract-only` must pass whatever keeps the headers, and fail whatever breaks them."""

import json
import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness import BUILD, VerifierTest, first_replay, first_token

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "include" / "math_engine"
LINEAR = "motion.linear.pc_precision"
DP54 = "dynamics.rigid.dormand_prince_54"
DP853 = "dynamics.rigid.dormand_prince_853"
SOLVER = "contract.faults.ode_solve_f64"
TRAJECTORY = "trajectory.dormand_prince_54"

# A library, the fault that is planted in it, and a contract claim that must then fail.
FAULTS = [
    ("only_cyclic", "keeps_upper", "cyclic.wrap.integer_worlds.step_by_step"),
    ("only_cyclic", "subtracts_first", "cyclic.difference.invalid.accuracy"),
    ("only_cyclic", "writes_on_failure", "cyclic.wrap.invalid.status"),
    ("only_cyclic", "wrong_status", "cyclic.wrap.invalid.status"),
    ("wrap_and_message", "no_message", "cyclic.wrap.invalid.message"),
    ("wrap_and_message", "stale_message", "cyclic.wrap.invalid.message"),
    ("wrap_and_message", "clears_message", "cyclic.wrap.invalid.message"),
    ("only_linear", "understated_bound", f"{LINEAR}.everyday.bound_true"),
    ("only_linear", "loose_bound", f"{LINEAR}.everyday.bound_tight"),
    ("only_linear", "wrong_flag", f"{LINEAR}.everyday.flags"),
    ("only_linear", "writes_on_failure", f"{LINEAR}.everyday.untouched"),
    ("only_linear", "wrong_status", "contract.arguments.motion_linear_evaluate_f64.status"),
    ("only_linear", "accepts_negative_time",
     "contract.arguments.motion_linear_evaluate_f64.status"),
    ("only_second_order", "wrong_order", "dynamics.second_order.velocity_verlet.order.position"),
    ("only_second_order", "wrong_flag", "dynamics.second_order.explicit_euler.rules.result"),
    ("only_second_order", "wrong_status", "dynamics.hard_cases.nan_at_once"),
    ("only_second_order", "budget_overrun", "contract.faults.second_order_step_f64.budget.fault"),
    ("only_second_order", "writes_on_failure",
     "contract.arguments.second_order_step_f64.untouched"),
    ("only_rigid", "wrong_order", f"{DP853}.order.position"),
    ("only_rigid", "budget_overrun", "dynamics.hard_cases.stiff"),
    ("only_rigid", "gives_up_silently", "dynamics.hard_cases.pole"),
    ("only_rigid", "ignores_cancel", "contract.arguments.rigid_integrator_step_f64.promises"),
    ("only_rigid", "ignores_cap", "dynamics.hard_cases.capped"),
    ("only_rigid", "twice_the_tolerance", f"{DP54}.control.decision"),
    ("only_rigid", "hides_rejections", f"{DP54}.control.report"),
    ("only_rigid", "tolerance_floor", "dynamics.tolerance.proportional"),
    ("only_rigid", "snaps_to_zero", f"{DP853}.scale.any_units"),
    ("only_rigid", "stops_short", f"{DP54}.scale.any_start"),
    ("faulty_stops", "sees_only_signs", f"{TRAJECTORY}.first_crossing.thin_wall"),
    ("faulty_stops", "ignores_direction", f"{TRAJECTORY}.stop_rounding.ragged"),
    ("faulty_runs", "hides_code", f"{SOLVER}.on_step.fault"),
    ("faulty_runs", "wrong_status", f"{SOLVER}.action.fault"),
    ("faulty_runs", "wrong_status", "contract.arguments.ode_solve_f64.status"),
    ("faulty_runs", "never_full", f"{SOLVER}.output_full.fault"),
    ("faulty_runs", "never_accumulates", "contract.solver.corners.status"),
    ("faulty_runs", "ignores_cancel", f"{SOLVER}.cancel.fault"),
    ("faulty_runs", "budget_overrun", f"{SOLVER}.budget.fault"),
    ("faulty_runs", "dense_changes_steps", f"{SOLVER}.fewer_outputs.fault"),
    ("faulty_runs", "starts_again", f"{SOLVER}.foreign_record.fault"),
    ("faulty_runs", "overruns_workspace", "contract.solver.sizes.status"),
    ("faulty_runs", "resets_rounding", f"{SOLVER}.float_settings.fault"),
    ("faulty_runs", "not_reentrant", f"{SOLVER}.reentry.fault"),
    ("faulty_runs", "reads_too_far", f"{SOLVER}.damaged_dense.fault"),
    ("faulty_runs", "dense_is_off", f"{SOLVER}.dense.fault"),
    ("faulty_runs", "follows_the_run", f"{TRAJECTORY}.backward.stop"),
    ("faulty_runs", "initial_attitude", f"{TRAJECTORY}.plane.attitude"),
    ("faulty_runs", "drops_a_record", f"{TRAJECTORY}.ties.tied"),
    ("faulty_runs", "logs_the_start", f"{TRAJECTORY}.recorded.state"),
    ("faulty_ensembles", "ninth_is_off", "ensemble.models.random.members.same_bits"),
    ("faulty_ensembles", "starts_at_zero", "ensemble.models.other_methods.members.untouched"),
    ("faulty_ensembles", "writes_on_failure", "ensemble.rigid_bodies.members.untouched"),
    ("faulty_ensembles", "overruns_workspace", "ensemble.models.examples.members.untouched"),
    ("faulty_ensembles", "counts_one_failure", "ensemble.rigid_bodies.members.status"),
    ("faulty_ensembles", "budget_overrun", "ensemble.projectiles.budgets.same_bits"),
    ("faulty_ensembles", "ignores_cancel", "ensemble.models.aimed.cancel.fault"),
    ("faulty_ensembles", "asks_again", "ensemble.projectiles.cancel.fault"),
    ("faulty_ensembles", "failure_spreads", "ensemble.projectiles.callbacks.same_bits"),
    ("faulty_ensembles", "refuses_later_members", "ensemble.models.aimed.threads.fault"),
    ("faulty_ensembles", "resets_rounding", "ensemble.rigid_bodies.float_settings.fault"),
    ("faulty_ensembles", "loose_tolerance", "ensemble.models.fly_balls.lands"),
    ("faulty_ensembles", "loose_tolerance", "ensemble.projectiles.baseballs.lands"),
]
ENGINE_TIER_FAULTS = [
    ("faulty_runs", "pays_for_spin", "trajectory.dormand_prince_853.plane.spin_is_free"),
    ("faulty_runs", "unknown_plane", "trajectory.dormand_prince_853.plane.plane_is_cheap"),
    ("faulty_stops", "stops_short_of_noise", f"{TRAJECTORY}.stop_rounding.faint"),
    ("faulty_stops", "keeps_no_progress", f"{TRAJECTORY}.stop_rounding.resumes"),
    ("faulty_ensembles", "resets_traps", "ensemble.models.aimed.float_settings.traps"),
]


def library(name: str) -> str:
    return str(BUILD / "tests" / "implementations" / f"lib{name}.so")


def each(option: str, values: list[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


class ImplementationTest(VerifierTest):
    program = BUILD / "math-engine-verify"

    def judge(self, status: int, engine: str, *arguments: str, **environment: str) -> str:
        return self.call(status, "run", "--engine", engine, "--profile", "quick", "--out", "out",
                         *arguments, **environment)

    def failed_claims(self) -> set[str]:
        return {f"{suite.attrib['name']}.{case.attrib['name']}"
                for suite in ElementTree.fromstring(self.text("out/junit.xml"))
                for case in suite.findall("testcase[failure]")}

    def functions_called(self) -> set[str]:
        studies: Any = json.loads(self.text("out/report.json"))["studies"]
        return {function for study in studies for function in study.get("functions", [])}

    def assert_fails_without_the_flag(self, engine: str, claims: list[str]) -> None:
        self.judge(1, engine, *each("--only", claims))
        self.assertLessEqual(set(claims), self.failed_claims())


class PlainEngine(ImplementationTest):
    engine = str(BUILD / "libplain_engine.so")

    def test_it_keeps_the_contract_of_three_headers_of_version_1_0(self) -> None:
        text = "".join((HEADERS / f"math_engine_{name}.h").read_text(encoding="utf-8")
                       for name in ("core", "motion", "dynamics"))
        declared = re.findall(r"^MATH_ENGINE_API [^(]*?(\w+)\(", text, re.MULTILINE)
        first_version = (ROOT / "src" / "exports.map").read_text(encoding="utf-8").split("}")[0]
        functions = [name for name in declared if f" {name};" in first_version]
        self.judge(0, self.engine, "--contract-only", *each("--require", functions))
        self.assertEqual(self.functions_called(), set(functions))

    def test_it_is_not_our_engine(self) -> None:
        self.assert_fails_without_the_flag(self.engine, [
            f"{DP54}.absurd_stages.limit", "dynamics.hard_cases.stiff_wording"])


class CompatibleEngine(ImplementationTest):
    engine = library("compatible_engine")

    def test_it_keeps_the_whole_contract(self) -> None:
        self.judge(0, self.engine, "--contract-only", "--require", "*")

    def test_check_allows_its_new_flag(self) -> None:
        self.write("rows.csv", self.call(0, "check", "spin_decay", "--template"))
        self.call(0, "check", "spin_decay", "rows.csv", "--engine", self.engine)

    def test_each_of_its_changes_shows_in_the_engine_tier(self) -> None:
        self.assert_fails_without_the_flag(self.engine, [
            "cyclic.wrap.invalid.wording", "batch.linear.lanes.together",
            "contract.strings.unassigned", "motion.spin_decay.full.everyday.unassigned_flags",
            "contract.arguments.rigid_integrator_step_f64.unassigned"])


class PartialEngines(ImplementationTest):
    def assert_passes(self, engine: str, suffixes: list[str], *arguments: str) -> None:
        functions = [f"math_engine_{suffix}" for suffix in suffixes]
        self.judge(0, engine, "--contract-only", *each("--require", functions), *arguments)
        self.assertEqual(self.functions_called(), set(functions))

    def test_two_cyclic_functions(self) -> None:
        self.assert_passes(library("only_cyclic"), ["cyclic_wrap_f64", "cyclic_difference_f64"])

    def test_one_function_and_its_messages(self) -> None:
        self.assert_passes(library("wrap_and_message"), ["cyclic_wrap_f64", "last_error_message"],
                           "--only", "cyclic.wrap", "--only", "contract.strings")

    def test_one_query(self) -> None:
        self.assert_passes(library("only_linear"), ["motion_linear_evaluate_f64"])

    def test_the_rigid_step(self) -> None:
        self.assert_passes(library("only_rigid"), ["rigid_integrator_step_f64"])

    def test_the_second_order_step(self) -> None:
        self.assert_passes(library("only_second_order"), ["second_order_step_f64"],
                           "--only", "*second_order*", "--only", "dynamics.hard_cases")

    def test_the_example_of_one_function(self) -> None:
        self.assert_passes(str(BUILD / "examples" / "libone_function.so"), ["quat_f64_normalize"],
                           "--only", "*normalize*")


class PlantedFaults(ImplementationTest):
    def test_each_is_caught_and_replays(self) -> None:
        self.assert_caught(FAULTS, "--contract-only")
        self.assert_caught(ENGINE_TIER_FAULTS)

    def test_check_prints_a_replay_that_suits_a_partial_library(self) -> None:
        self.write("rows.csv", self.call(0, "check", "linear", "--template"))
        printed = self.call(1, "check", "linear", "rows.csv", "--engine", library("only_linear"),
                            PLANTED_FAULT="understated_bound")
        self.call(1, *first_replay(printed), PLANTED_FAULT="understated_bound")

    def test_a_promise_that_fails_often_hides_no_other(self) -> None:
        printed = self.judge(1, library("only_linear"), "--contract-only", "--only",
                             "motion.linear", "--require", "cyclic_wrap_f64",
                             PLANTED_FAULT="wrong_flag")
        self.assertIn("more, in the report", printed)
        self.assertIn("FAIL required.math_engine_cyclic_wrap_f64", printed)

    def assert_caught(self, faults: list[tuple[str, str, str]], *tier: str) -> None:
        for name, fault, claim in faults:
            with self.subTest(library=name, fault=fault):
                printed = self.judge(1, library(name), *tier, "--only", claim, PLANTED_FAULT=fault)
                self.assertIn(claim, self.failed_claims())
                replay = ("replay", first_token(printed), "--engine", library(name), *tier)
                self.call(1, *replay, PLANTED_FAULT=fault)
                self.call(0, *replay)
