package com.veni.webhooks.core.event;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationListener;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Limits the work of one run of a filter. Counting steps is not enough, as a few can double a text many times over
 * or compare large values, so each step also pays for the size of the value that it hands on.
 */
final class FilterCost {
    private static final int BUDGET = 20_000;
    private static final int CHARACTERS_PER_UNIT = 16;
    private static final int INSTRUCTIONS_PER_UNIT = 4;

    /** Steps whose value is only looked into, as {@code data} is in {@code data.total}, or only added to. */
    private final Set<Long> flatRate = new HashSet<>();

    /** Steps whose value is compiled as a regular expression. */
    private final Set<Long> patterns = new HashSet<>();

    /** An Error, because the interpreter would take an exception for a value and go on. */
    static final class Exceeded extends Error {
        Exceeded() {
            super(null, null, false, false);
        }
    }

    FilterCost(CelAbstractSyntaxTree tree) {
        CelNavigableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .map(CelNavigableExpr::expr)
                .forEach(step -> {
                    switch (step.getKind()) {
                        case SELECT -> flatRate.add(step.select().operand().id());
                        case CALL -> {
                            if (step.call().function().equals("_[_]")) {
                                flatRate.add(step.call().args().get(0).id());
                            } else if (step.call().function().equals("matches")) {
                                List<CelExpr> args = step.call().args();
                                patterns.add(args.get(args.size() - 1).id());
                            }
                        }
                        case COMPREHENSION ->
                            addAccumulator(
                                    step.comprehension().loopStep(),
                                    step.comprehension().accuVar());
                        default -> {}
                    }
                });
    }

    private void addAccumulator(CelExpr step, String accumulator) {
        if (step.getKind() == CelExpr.ExprKind.Kind.CALL) {
            step.call().args().forEach(argument -> addAccumulator(argument, accumulator));
            if (step.call().args().stream().anyMatch(argument -> isNamed(argument, accumulator))) {
                flatRate.add(step.id());
            }
        } else if (isNamed(step, accumulator)) {
            flatRate.add(step.id());
        }
    }

    private static boolean isNamed(CelExpr step, String name) {
        return step.getKind() == CelExpr.ExprKind.Kind.IDENT
                && step.ident().name().equals(name);
    }

    CelEvaluationListener meter() {
        return new Meter();
    }

    private final class Meter implements CelEvaluationListener {
        private int left = BUDGET;

        @Override
        public void callback(CelExpr step, Object value) {
            if (value instanceof String pattern && patterns.contains(step.id())) {
                left -= Regexes.foldsForever(pattern)
                        ? BUDGET
                        : (int) Math.min(BUDGET, Regexes.writtenOut(pattern) / INSTRUCTIONS_PER_UNIT);
            }
            pay(flatRate.contains(step.id()) ? step : value);
        }

        private void pay(Object value) {
            left -= 1 + (value instanceof String text ? text.length() / CHARACTERS_PER_UNIT : 0);
            if (value instanceof CelByteString bytes) {
                left -= bytes.size() / CHARACTERS_PER_UNIT;
            }
            if (left < 0) {
                throw new Exceeded();
            }
            if (value instanceof Map<?, ?> members) {
                members.values().forEach(this::pay);
            } else if (value instanceof Collection<?> items) {
                items.forEach(this::pay);
            }
        }
    }
}
