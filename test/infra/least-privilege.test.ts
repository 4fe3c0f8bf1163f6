import { readFileSync } from 'node:fs';
import { readBlueprint } from '../../infra/local/blueprint.ts';
import { missingGrant } from '../support/world/policy.ts';

// The test world runs this check on every AWS call that any test causes. These cases show that it can refuse.
const template = JSON.parse(readFileSync(process.env.DAYBOOK_TEST_TEMPLATE, 'utf8'));
const { functions } = readBlueprint(template, { queueOrigin: 'http://127.0.0.1', variables: {} });

const isAllowed = (name, service, action, input) =>
  !missingGrant(
    { function: name, service, action, input },
    functions.find((plan) => plan.name === name),
  );

it.each([
  ['upload', 'dynamodb', 'PutItem', { TableName: 'daybook' }, true],
  ['upload', 'dynamodb', 'DeleteItem', { TableName: 'daybook' }, false],
  ['api', 'dynamodb', 'Query', { TableName: 'daybook', IndexName: 'gsi1' }, true],
  ['api', 'dynamodb', 'Scan', { TableName: 'daybook' }, false],
  ['api', 'dynamodb', 'BatchGetItem', { RequestItems: { daybook: {}, other: {} } }, false],
  ['upload', 'sqs', 'SendMessageBatch', { QueueUrl: 'http://127.0.0.1/0/announcements.fifo' }, true],
  ['upload', 'sqs', 'SendMessage', { QueueUrl: 'http://127.0.0.1/0/reports' }, false],
  ['report', 's3', 'UploadPart', { Bucket: 'daybook', Key: 'reports/e/j/a.csv' }, true],
  ['report', 's3', 'DeleteObjects', { Bucket: 'daybook', Keys: ['reports/e/j/a.csv', 'media/e/p/1'] }, false],
  ['fold', 's3', 'GetObject', { Bucket: 'daybook', Key: 'reports/e/j/a.csv' }, false],
  ['fanout', 'execute-api', 'PostToConnection', { ConnectionId: 'abc=' }, true],
  ['upload', 'execute-api', 'PostToConnection', { ConnectionId: 'abc=' }, false],
  // A signed link makes no call, but it carries only the rights of the function that signed it.
  ['api', 's3', 'GetObject', { Bucket: 'daybook', Key: 'reports/e/j/a.csv' }, true],
  ['api', 's3', 'GetObject', { Bucket: 'daybook', Key: 'media/e/p/1' }, true],
  ['paco', 's3', 'GetObject', { Bucket: 'daybook', Key: 'reports/e/j/a.csv' }, true],
  ['api', 's3', 'PutObject', { Bucket: 'daybook', Key: 'media/e/p/1' }, true],
])('%s calling %s %s with %j is allowed: %s', (name, service, action, input, allowed) => {
  expect(isAllowed(name, service, action, input)).toBe(allowed);
});
