package com.veni.webhooks.core.event;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Suppliers;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Texts;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A subscription's CEL expression over {@code event} and {@code data}. */
public final class Filter {
    private static final Cel CEL = CelFactory.legacyCelBuilder()
            .setOptions(CelOptions.current()
                    .enableHeterogeneousNumericComparisons(true)
                    .maxParseRecursionDepth(32)
                    .maxRegexProgramSize(200)
                    .build())
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addVar("event", SimpleType.STRING)
            .addVar("data", SimpleType.DYN)
            .build();
    private static final LoadingCache<String, Filter> COMPILED =
            Caffeine.newBuilder().maximumSize(100_000).build(Filter::new);

    private final CelRuntime.Program program;
    private final FilterCost cost;

    /** An event as filters see it; made once, however many of them ask. */
    public static final class Input {
        private final Supplier<Map<String, Object>> variables;

        public Input(EventRequest request) {
            // Read during the run, so that data which cannot be read is one more error of the filter.
            variables = Suppliers.memoize(() -> Map.of("event", request.name(), "data", value(request.tree())));
        }
    }

    private Filter(String expression) {
        try {
            CelAbstractSyntaxTree tree = CEL.compile(expression).getAst();
            CelKind result = tree.getResultType().kind();
            if (result != CelKind.BOOL && result != CelKind.DYN) {
                throw at(1, 1, "the result must be true or false, as in data.total > 100");
            }
            program = CEL.createProgram(tree);
            cost = new FilterCost(tree);
        } catch (CelValidationException e) {
            CelIssue issue = e.getErrors().get(0);
            throw at(
                    issue.getSourceLocation().getLine(),
                    issue.getSourceLocation().getColumn() + 1,
                    issue.getMessage());
        } catch (CelEvaluationException e) {
            throw at(1, 1, String.valueOf(e.getMessage()));
        }
    }

    /** Refuses an expression that cannot be compiled. */
    public static Filter of(String expression) {
        return COMPILED.get(expression);
    }

    /** An error, or going over the cost limit, lets the event through: an extra webhook is better than a lost order. */
    public boolean passes(Input input) {
        try {
            return !Boolean.FALSE.equals(program.trace(input.variables.get(), cost.meter()));
        } catch (CelEvaluationException | RuntimeException | FilterCost.Exceeded | StackOverflowError e) {
            return true;
        }
    }

    private static Refusal at(int line, int column, String problem) {
        return Refusal.invalid(
                "filter",
                "The filter is wrong at line %s, column %s: %s",
                Math.max(1, line),
                Math.max(1, column),
                Texts.shorten(problem, 200));
    }

    private static Object value(JsonNode node) {
        if (node.isObject()) {
            Map<String, Object> members = new HashMap<>();
            node.forEachEntry((name, member) -> members.put(name, value(member)));
            return members;
        }
        if (node.isArray()) {
            return node.valueStream().map(Filter::value).toList();
        }
        if (node.isIntegralNumber() && node.canConvertToLong()) {
            return node.longValue();
        }
        if (node.isNumber()) {
            return node.numberValue().doubleValue();
        }
        if (node.isBoolean()) {
            return node.booleanValue();
        }
        return node.isString() ? node.stringValue() : NullValue.NULL_VALUE;
    }
}
