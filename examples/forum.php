<?php
/**
 * A PHP forum that has a post checked by a running `fengyun serve --no-browser`.
 *
 *     php examples/forum.php http://127.0.0.1:8765 GBK < post.txt
 *
 * Prints the ruling as HTML in the forum's own charset.
 */

declare(strict_types=1);

/** Calls one route. A post that fails is a normal answer; bad input throws. */
function fengyun(string $server, string $route, array $request): array
{
    $context = stream_context_create(['http' => [
        'method' => 'POST',
        'header' => 'Content-Type: application/json',
        'content' => json_encode($request, JSON_THROW_ON_ERROR),
        'ignore_errors' => true,
        'timeout' => 60,
    ]]);
    $body = @file_get_contents("$server/v1/$route", false, $context);
    if ($body === false) {
        throw new RuntimeException("unreachable: 连不上 {$server}，请先运行 fengyun serve。");
    }
    $answer = json_decode($body, true, 512, JSON_THROW_ON_ERROR);
    if (isset($answer['error'])) {
        ['code' => $code, 'message' => $message, 'hint' => $hint] = $answer['error'];
        throw new RuntimeException("$code: $message $hint");
    }
    return $answer;
}

/** From the public fields alone: `message`, `notes`, `post` and `reuse` may reveal the sender. */
function ruling_html(array $ruling): string
{
    $html = sprintf(
        "<div class=\"ruling %s\">\n<h3>%s</h3>\n<p>%s</p>\n<ul>\n",
        ...array_map('htmlspecialchars', [$ruling['status'], $ruling['heading'], $ruling['summary']])
    );
    foreach ($ruling['findings'] as $finding) {
        if ($finding['public_message'] === '') {
            continue; // For the referee alone.
        }
        $line = "{$finding['label']}：{$finding['public_message']}。{$finding['remedy']}";
        $html .= '<li>' . htmlspecialchars($line) . "</li>\n";
    }
    return "$html</ul>\n</div>\n";
}

[, $server, $charset] = $argv + [1 => 'http://127.0.0.1:8765', 2 => 'UTF-8'];
// GB18030 reads all of GBK, and can write the rare characters that GBK lacks.
$charset = strtoupper($charset) === 'GBK' ? 'GB18030' : $charset;

try {
    // json_encode takes UTF-8 only.
    $text = @iconv($charset, 'UTF-8', stream_get_contents(STDIN));
    if ($text === false) {
        throw new RuntimeException("bad_charset: 帖子不是 $charset 编码。");
    }
    $ruling = fengyun($server, 'check', ['text' => $text, 'rules' => 'standard']);
    echo iconv('UTF-8', $charset, ruling_html($ruling));
} catch (RuntimeException $error) {
    fwrite(STDERR, iconv('UTF-8', $charset, $error->getMessage()) . "\n");
    exit(2);
}
