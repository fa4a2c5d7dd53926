"""Sends a model's answer, read from stdin, to Sluice. Arguments: BOOTSTRAP_SERVERS REQUEST_ID."""

import json
import sys

from confluent_kafka import KafkaError, KafkaException, Message, Producer


def raise_on_failure(error: KafkaError | None, _message: Message) -> None:
    if error:
        raise KafkaException(error)


event = {
    "request_id": sys.argv[2],
    "schema": {"name": "code_review", "version": "v2"},
    "output": sys.stdin.buffer.read().decode(),
    "finish_reason": "stop",  # Pass on the provider's own word.
    "model": "coder-large",
    "prompt_version": "v8",
    "context": {"pull_request": 41, "changed_files": ["src/login.py"]},
}

producer = Producer({
    "bootstrap.servers": sys.argv[1],
    "enable.idempotence": True,
    "partitioner": "murmur2_random",  # Places a key where Java's client does.
})
producer.produce(
    "sluice.raw", json.dumps(event), key="pr-41", headers={"source": "ci-bot"}, on_delivery=raise_on_failure
)
producer.flush()
