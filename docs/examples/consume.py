"""Acts once on each validated code review, until it is stopped. Argument: BOOTSTRAP_SERVERS."""

import json
import sys
from contextlib import closing
from decimal import Decimal

from confluent_kafka import Consumer, KafkaException

config = {
    "bootstrap.servers": sys.argv[1],
    "group.id": "merge-bot-python",
    "isolation.level": "read_committed",
    "auto.offset.reset": "earliest",
    "enable.auto.commit": False,
}
done: set[str] = set()  # In a service: a unique key in the database that you write to.

with closing(Consumer(config)) as consumer:
    consumer.subscribe(["sluice.validated.code_review.v2"])
    while True:
        record = consumer.poll(1)
        if record is None:
            continue
        if record.error():
            raise KafkaException(record.error())
        event = json.loads(record.value(), parse_float=Decimal)
        if event["request_id"] not in done:
            done.add(event["request_id"])
            key = (record.key() or b"").decode()
            print(event["request_id"], key, event["route"], event["payload"]["merge_recommendation"], flush=True)
        consumer.commit(record, asynchronous=False)
