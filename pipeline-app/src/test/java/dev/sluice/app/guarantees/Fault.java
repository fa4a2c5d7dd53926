package dev.sluice.app.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.app.guarantees.Model.Mood;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.TestRegistry;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.common.utils.Utils;

/** Something that goes wrong, and is then put right from outside. The rest of the recovery is up to Sluice. */
enum Fault {
    /** Of {@code sluice dev}, this takes the broker too. */
    KILL,
    KILL_AND_WIPE,
    JOIN,
    LEAVE,
    ZOMBIE,
    BROKER_KILL,
    BROKER_RESTART,
    PROVIDER_HANGS,
    PROVIDER_FAILS,
    PROVIDER_RUBBISH,
    REGISTRY_OUTAGE;

    private static final int SPOILED_CALLS = 10;

    /** Gives the moment, by {@link System#nanoTime}, from which the recovery counts. */
    long strike(Trial trial) throws Exception {
        Deployment deployment = trial.deployment();
        switch (this) {
            case KILL, KILL_AND_WIPE -> {
                Instance victim = trial.anyInstance();
                deployment.kill(victim);
                if (this == KILL_AND_WIPE) {
                    Utils.delete(victim.data().toFile());
                }
                deployment.start(victim.data());
            }
            case JOIN -> {
                if (deployment.instances().size() > 1) {
                    deployment.stop(trial.anyInstance());
                }
                deployment.add();
            }
            case LEAVE -> deployment.stop(oneOfTwo(trial));
            case ZOMBIE -> {
                Instance sleeper = oneOfTwo(trial);
                sleeper.signal("STOP");
                trial.awaitFlow();
                sleeper.signal("CONT");
            }
            case BROKER_KILL, BROKER_RESTART -> {
                return loseBroker(trial);
            }
            case PROVIDER_HANGS -> spoilCalls(trial, Mood.HANGS);
            case PROVIDER_FAILS -> spoilCalls(trial, Mood.FAILS);
            case PROVIDER_RUBBISH -> spoilCalls(trial, Mood.RUBBISH);
            case REGISTRY_OUTAGE -> {
                return loseRegistry(trial);
            }
        }
        return System.nanoTime();
    }

    private long loseBroker(Trial trial) throws IOException, InterruptedException {
        Deployment deployment = trial.deployment();
        if (this == BROKER_KILL) {
            deployment.broker().close();
            for (Instance instance : deployment.instances()) {
                trial.await(
                        "an instance with no broker is live, and not ready",
                        () -> instance.answers("/health/ready", 503) && instance.answers("/health/live", 200));
            }
        } else {
            deployment.broker().stop();
        }
        long restart = System.nanoTime();
        deployment.startBroker();
        return restart;
    }

    /** Meanwhile, inputs come with a schema that no instance has seen. They must wait, and let the rest pass. */
    private static long loseRegistry(Trial trial) throws IOException {
        TestRegistry registry = trial.deployment().registry();
        registry.stop();
        String name = "guarantees-" + UUID.randomUUID();
        String schema = """
                {"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "title": "%s"}""".formatted(name);
        int waiting =
                trial.sender().frameWith(registry.client().register(name, RegistrySchema.json(schema, List.of())));
        trial.await("records pass one that waits", () -> trial.checker().caughtUpTo() > waiting);
        trial.awaitFlow();
        assertThat(trial.checker().isSettled(waiting))
                .as("settled without its schema")
                .isFalse();
        registry.resume();
        long resumed = System.nanoTime();
        trial.await("the record that waited is settled", () -> trial.checker().isSettled(waiting));
        return resumed;
    }

    private static Instance oneOfTwo(Trial trial) throws IOException {
        if (trial.deployment().instances().size() < 2) {
            trial.deployment().add();
            trial.awaitReady();
        }
        return trial.anyInstance();
    }

    private static void spoilCalls(Trial trial, Mood mood) {
        Model model = trial.model();
        model.turn(mood);
        int before = model.calls();
        trial.await("the provider is called", () -> model.calls() >= before + SPOILED_CALLS);
        trial.awaitFlow();
        model.turn(Mood.WELL);
    }
}
