<?php
$config = [
    'sp' => ['saml:SP', 'entityID' => 'urn:sp', 'idp' => 'urn:idp'],
    'people' => ['exampleauth:UserPass', 'alice:' . getenv('APP_PASSWORD') => ['uid' => ['alice']]],
];
