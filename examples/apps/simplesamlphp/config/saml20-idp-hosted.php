<?php
$metadata['urn:idp'] = [
    'host' => '__DEFAULT__',
    'auth' => 'people',
    'certificate' => 'idp.crt',
    'privatekey' => 'idp.key',
];
