<?php
// Both servers read this folder. SIDE says which one this is.
$side = getenv('SIDE');
$data = getenv('DATA');
$port = getenv('PORT') + ($side === 'idp' ? 1 : 0);

$config = [
    'baseurlpath' => "http://127.0.0.1:$port/saml/",
    'enable.saml20-idp' => $side === 'idp',
    'module.enable' => ['core' => true, 'saml' => true, 'exampleauth' => true],
    'metadatadir' => __DIR__,
    'certdir' => "$data/",
    'tempdir' => "$data/sessions",
    'session.phpsession.savepath' => "$data/sessions",
    'session.phpsession.cookiename' => "{$side}_session",
    'session.authtoken.cookiename' => "{$side}_token",
    'session.cookie.secure' => false,
    'store.type' => 'phpsession',
    'secretsalt' => 'for-tests-only',
    'auth.adminpassword' => 'for-tests-only',
    'admin.checkforupdates' => false,
    'logging.handler' => 'errorlog',
    'timezone' => 'UTC',
];
