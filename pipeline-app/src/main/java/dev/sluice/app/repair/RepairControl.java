package dev.sluice.app.repair;

import static dev.sluice.app.cluster.Cluster.await;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.client.Connection;
import dev.sluice.app.cluster.Cluster;
import dev.sluice.app.repair.RepairCommand.Action;
import dev.sluice.app.settings.Settings;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The work of {@code sluice repair}. Every action ends by printing the state as Kafka has it. */
final class RepairControl {
    private record State(boolean paused, int instances, Optional<Spending> today) {
        String text() {
            return (paused
                            ? "Repair by model is paused: records go to review with no call."
                            : "Repair by model is not paused.")
                    + "\nInstances with a provider: " + instances
                    + today.map(spent -> "\nTokens spent or reserved on " + spent.day() + " (UTC): " + spent.tokens()
                                    + " of " + spent.budget())
                            .orElse("");
        }

        String json() {
            return JsonNodeFactory.instance
                    .objectNode()
                    .put("paused", paused)
                    .put("instances", instances)
                    .put("tokens_today", today.map(Spending::tokens).orElse(null))
                    .put("daily_tokens", today.map(Spending::budget).orElse(null))
                    .toString();
        }
    }

    private RepairControl() {}

    static void run(Action action, boolean json, Settings settings) throws InterruptedException {
        Cluster cluster = Connection.to(settings);
        try (Admin admin = cluster.admin();
                PauseSwitch pause = new PauseSwitch(cluster)) {
            if (action != Action.status) {
                PauseSwitch.set(cluster, action == Action.pause);
            }
            String group = RequestQueue.group(cluster);
            Optional<Spending> today =
                    await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).values().stream()
                            .flatMap(commit -> Spending.parse(commit.metadata()).stream())
                            .map(spending -> spending.on(LocalDate.now(ZoneOffset.UTC)))
                            .findAny();
            State state = new State(pause.isPaused(), workers(admin, group), today);
            System.out.println(json ? state.json() : state.text());
        } catch (KafkaException | ExecutionException e) {
            throw CommandFailure.failed("Kafka refused or did not answer: " + e.getMessage());
        }
    }

    private static int workers(Admin admin, String group) {
        try {
            return await(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
                    .mapToInt(description -> description.members().size())
                    .sum();
        } catch (GroupIdNotFoundException e) {
            return 0;
        }
    }
}
