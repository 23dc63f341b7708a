<?php
$conf['title'] = 'Wiki';
$conf['savedir'] = getenv('DATA') . '/data';
$conf['updatecheck'] = 0;
$conf['useacl'] = 1;
