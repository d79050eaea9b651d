"""Solves integer programs with OR-Tools CP-SAT: a JSON request a line in, a JSON reply a line out."""

from __future__ import annotations

import json
import signal
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

# The limit on work is the same on every machine. That on time catches what CP-SAT does not count as work.
WORK_LIMIT = 0.2
SECONDS_LIMIT = 10.0


def add_constraint(model: CpModel, variables: list[IntVar], constraint: dict[str, Any]) -> None:
    kind = constraint["kind"]
    operands = [variables[i] for i in constraint["variables"]]
    if kind in ("zero", "not_negative"):
        terms = sum(factor * operand for factor, operand in zip(constraint["factors"], operands))
        total = terms + constraint["constant"]
        model.add(total == 0 if kind == "zero" else total >= 0)
    elif kind == "product":
        model.add_multiplication_equality(operands[0], operands[1:])
    elif kind == "max":
        model.add_max_equality(operands[0], operands[1:])
    elif kind == "min":
        model.add_min_equality(operands[0], operands[1:])
    elif kind == "abs":
        model.add_abs_equality(operands[0], operands[1])
    elif kind == "table":
        model.add_allowed_assignments(operands, constraint["rows"] or [])
    else:
        raise ValueError(f"unknown kind of constraint: {kind}")


def solve(request: dict[str, Any]) -> dict[str, Any]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    variables = [model.new_int_var(low, high, "") for low, high in request["domains"]]
    for constraint in request["constraints"] or []:
        add_constraint(model, variables, constraint)
    objective = variables[request["objective"]]
    model.maximize(objective)
    # Halving ranges is far quicker on products than the default search, which moves in small steps.
    model.add_decision_strategy([objective], cp_model.CHOOSE_FIRST, cp_model.SELECT_UPPER_HALF)
    model.add_decision_strategy(variables, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_UPPER_HALF)

    solver = cp_model.CpSolver()
    solver.parameters.search_branching = cp_model.FIXED_SEARCH
    solver.parameters.linearization_level = 0
    solver.parameters.absolute_gap_limit = 0  # the gap is a float, and beyond 2^53 would stop short of the optimum
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = 1
    solver.parameters.max_deterministic_time = WORK_LIMIT
    solver.parameters.max_time_in_seconds = SECONDS_LIMIT
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    if status == cp_model.OPTIMAL:
        return {"status": "optimal", "level": solver.value(objective)}
    return {"status": "infeasible" if status == cp_model.INFEASIBLE else "undecided"}


def reply(message: dict[str, Any]) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    try:
        import ortools.sat.python.cp_model
    except ImportError as fault:
        reply({"status": "missing", "detail": str(fault)})
        return
    reply({"status": "ready", "detail": getattr(ortools, "__version__", "unknown")})
    for line in sys.stdin:
        reply(solve(json.loads(line)))


if __name__ == "__main__":
    main()
