import { Stack } from 'aws-cdk-lib';
import { HttpApi, type HttpMethod, WebSocketApi, WebSocketStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration, WebSocketLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';

/** The HTTP API and the WebSocket API. Neither has an authorizer, because the handlers check tokens themselves. */
export class Gateways extends Construct {
  readonly http: HttpApi;
  readonly socketStage: WebSocketStage;
  readonly #socket: WebSocketApi;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    const { stackName } = Stack.of(this);
    this.http = new HttpApi(this, 'Http', { apiName: `${stackName}-http` });
    this.#socket = new WebSocketApi(this, 'Socket', { apiName: `${stackName}-socket` });
    this.socketStage = new WebSocketStage(this, 'SocketStage', {
      webSocketApi: this.#socket,
      stageName: 'socket',
      autoDeploy: true,
    });
  }

  get httpHost(): string {
    return this.#hostOf(this.http.apiId);
  }

  get socketOrigin(): string {
    return `wss://${this.#hostOf(this.#socket.apiId)}`;
  }

  serveHttp(handler: IFunction, routes: string[]): void {
    // A permission per route would soon fill the function's 20 KB resource policy.
    const integration = new HttpLambdaIntegration('Integration', handler, { scopePermissionToRoute: false });
    for (const route of routes) {
      const [method, path] = route.split(' ') as [HttpMethod, string];
      this.http.addRoutes({ path, methods: [method], integration });
    }
  }

  serveSocket(handler: IFunction): void {
    for (const route of ['$connect', '$disconnect', '$default']) {
      this.#socket.addRoute(route, { integration: new WebSocketLambdaIntegration('Integration', handler) });
    }
  }

  #hostOf(apiId: string): string {
    const { region, urlSuffix } = Stack.of(this);
    return `${apiId}.execute-api.${region}.${urlSuffix}`;
  }
}
