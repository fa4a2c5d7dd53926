// Runs Confluent's serializers for a test: one JSON request on stdin, one JSON list on stdout.
const confluent = require('@confluentinc/schemaregistry')

const { url, topic, action, type, schema, items } = JSON.parse(require('fs').readFileSync(0, 'utf8'))
const client = new confluent.SchemaRegistryClient({ baseURLs: [url] })
const naming = { subjectNameStrategyType: 'TOPIC' }

async function serialize() {
  const Serializer = type === 'AVRO' ? confluent.AvroSerializer : confluent.JsonSerializer
  // With no schema, the client derives one from each value, as it does for a producer who gives none.
  const choice = schema
    ? { useSchemaId: await client.register(`${topic}-value`, { schemaType: type, schema }) }
    : { autoRegisterSchemas: true }
  const serializer = new Serializer(client, confluent.SerdeType.VALUE, { ...naming, ...choice })
  return each(async (item) => (await serializer.serialize(topic, JSON.parse(item))).toString('base64'))
}

function deserialize() {
  const deserializer = new confluent.AvroDeserializer(client, confluent.SerdeType.VALUE, naming)
  return each((item) => deserializer.deserialize(topic, Buffer.from(item, 'base64')))
}

async function each(convert) {
  const results = []
  for (const item of items) {
    results.push(await convert(item))
  }
  return results
}

;(action === 'serialize' ? serialize() : deserialize()).then((results) => console.log(JSON.stringify(results)))
